#include "sweep.h"

#define ADVANCE_TICKS 4

/* A flight that hugs a curved solid takes the most: about a thousand. */
#define MOST_ADVANCES 20000

/* A stretch that strays this little from its chord, as a share of the flight, is straight. */
#define STRAIGHT_ENOUGH 1e-10

/* With this share of its speed away from a prism's top, a ball at its edge is its neighbour's. */
#define PARTING 1e-3

/* The most of its speed that a ball which only passes a rounded solid is taken to close with. */
#define MOST_TILT 0.01

/* False position cuts at least this share off a stretch, and leaves at least as much. */
#define LEAST_CUT 0.02

/* The ball at one time, as one solid sees it. */
typedef struct probe {
    double time, skin;
    ls_state state;
    lsi_nearest nearest;
} probe;

LSI_INLINE probe probe_at(lsi_piece *piece, const lsi_solid *solid, double time, ls_vec3 side) {
    probe found;
    found.time = time;
    found.state = piece_state(piece, time);
    found.skin = piece_skin(piece, found.state, time) + solid->skin;
    found.nearest = solid_nearest(solid, found.state.position, found.skin, side);
    return found;
}

/* The plane that holds the solid behind it, moved out by `gap`. */
static lsi_barrier barrier_at(const probe *here, double gap) {
    ls_vec3 normal = here->nearest.normal;
    return (lsi_barrier){normal, dot(here->state.position, normal) - (here->nearest.gap - gap), 0,
                         0};
}

static lsi_barrier turned_round(lsi_barrier barrier) {
    return (lsi_barrier){scaled(barrier.axis, -1), -barrier.level, 0, 0};
}

static double closing_speed(const lsi_touch *touch) {
    return -dot(touch->state.velocity, touch->normal);
}

static bool is_graze(const lsi_touch *touch) {
    return closing_speed(touch) <= LSI_GRAZE * largest_component(touch->state.velocity);
}

/* Whether the ball is clearly going into the solid, and not just along it. One that only passes a
 * rounded solid is still closing on it as it comes within the skin. */
static bool is_blow(const lsi_touch *touch) {
    double tilt =
        touch->radius > 0 ? smaller(sqrt(16 * touch->skin / touch->radius), MOST_TILT) : 0;
    return closing_speed(touch) > (LSI_GRAZE + tilt) * largest_component(touch->state.velocity);
}

void lsi_sweep_start(lsi_sweep *sweep, const ls_projectile *projectile, ls_state launch,
                     lsi_shape shape, lsi_budget *budget) {
    ls_vec3 v = launch.velocity;
    ls_vec3 pull = projectile->pull;
    lsi_view view = {launch.position, shape, gravity_of(projectile),
                     launch.position, false, budget};
    survey_start(&sweep->survey, &view, NULL, NULL);
    sweep->piece = NULL;
    sweep->counts_grazes = true;
    sweep->cast_start = LSI_START_COUNTS;
    sweep->resolution = LSI_RESOLUTION;
    sweep->starts_flat = v.z == 0 && pull.z == 0;
    sweep->launch = v;
    /* On a wall of no thickness, a ball is on the side that it moves to, else the one that holds
     * it up. */
    sweep->departure.side =
        vec3(v.x != 0 ? v.x : -pull.x, v.y != 0 ? v.y : -pull.y, v.z != 0 ? v.z : -pull.z);
    sweep->departure.came_from = sweep->departure.came_off = zero_vector();
    sweep->starts_clear = false;
    sweep->has_seams = sweep->has_passed_seam = sweep->is_buried = false;
    sweep->passed_until = sweep->alone_until = -1;
    sweep->free = (lsi_free_space){zero_vector(), 0};
    sweep->touch.time = LSI_INFINITY;
    sweep->was_inside = sweep->failed = false;
}

/* Until the first seam or bounce, `side` is chosen axis by axis, which suits only walls that are
 * square to an axis. So the launch decides, and where that runs along the wall, the pull does. */
ls_vec3 lsi_wall_side(const lsi_sweep *sweep) {
    if (sweep->has_passed_seam || has_bounced(sweep)) {
        return sweep->departure.side;
    }
    return add_scaled(unit_or(sweep->launch, zero_vector()),
                      unit_or(sweep->piece->projectile->pull, zero_vector()), -LSI_GRAZE);
}

/* Of touches at once, an edge comes first, since its verdict takes in the rest. Then comes the
 * gentlest blow: on a seam of a heightmap, the other is a hidden side. */
void lsi_sweep_offer(lsi_sweep *sweep, const lsi_touch *touch) {
    const lsi_touch *best = &sweep->touch;
    bool is_better = touch->time < best->time;
    if (fabs(touch->time - best->time) <= LSI_TIE * touch->time) {
        bool is_gentler =
            !is_graze(touch) && (is_graze(best) || closing_speed(touch) < closing_speed(best));
        is_better = best->kind != LSI_ON_EDGE && (touch->kind == LSI_ON_EDGE || is_gentler);
    }
    if (is_better) {
        sweep->touch = *touch;
        sweep->touch.source = sweep->survey.source;
    }
}

/* Rounding is taken out, so that a contact with the ground at 0 is at 0. Any larger move might push
 * the ball through the other wall of a corner. */
LSI_INLINE void touch_at(const probe *here, const lsi_solid *solid, lsi_touch *touch) {
    double gap = fabs(here->nearest.gap) <= here->skin / 8 ? here->nearest.gap : 0;
    touch->time = here->time;
    touch->state.position = add_scaled(here->state.position, here->nearest.normal, -gap);
    touch->state.velocity = here->state.velocity;
    touch->normal = here->nearest.normal;
    touch->side = zero_vector();
    touch->skin = here->skin;
    touch->radius = solid->radius;
    touch->kind = LSI_ENTERING;
}

/* When a ball that is touching the plane first gets clear of it, or goes into it. */
static double end_of_touch(lsi_piece *piece, const probe *here) {
    double gap = here->nearest.gap;
    lsi_barrier inner =
        barrier_at(here, gap > -2 * here->skin ? -2 * here->skin : gap - here->skin / 4);
    lsi_barrier outer = turned_round(barrier_at(here, 2 * here->skin));
    double out = lsi_piece_crossing(piece, &outer, here->time, piece->end);
    return smaller(out, lsi_piece_crossing(piece, &inner, here->time, smaller(out, piece->end)));
}

/* A point on a ridge heads through the plane of the slope that it is leaving behind. */
static bool is_surely_going_in(const lsi_touch *touch, const lsi_solid *solid) {
    return is_blow(touch) && (solid->kind != LSI_PRISM || solid->radius > touch->skin);
}

/* `crossed` is the normal of the plane that the ball has just got to. */
static ls_vec3 arrival_normal(const lsi_solid *solid, const probe *here, ls_vec3 crossed) {
    const lsi_slab *face = &solid->slabs[0];
    if (solid->kind == LSI_POLYTOPE && solid->radius == 0 &&
        is_thin(face->low, face->high, here->skin)) {
        /* The rim of a wall is met only edge on. */
        double rate = dot(here->state.velocity, face->axis);
        if (fabs(rate) > LSI_GRAZE * largest_component(here->state.velocity)) {
            return without_minus_zero(scaled(face->axis, rate > 0 ? -1 : 1));
        }
    }
    if (here->nearest.gap < -4 * here->skin) {
        return crossed; /* only a prism's wall is met at a depth */
    }
    if (here->nearest.gap > here->skin) {
        /* The way to an edge that is this near says nothing, so a face is taken. */
        return solid_nearest(solid, here->state.position, 2 * here->skin, crossed).normal;
    }
    return here->nearest.normal;
}

static probe first_probe(const lsi_sweep *sweep, const lsi_solid *solid, double time) {
    ls_vec3 side = solid->kind == LSI_POLYTOPE ? lsi_wall_side(sweep) : sweep->departure.side;
    probe here = probe_at(sweep->piece, solid, time, solid->is_one_way ? solid->normal : side);
    /* A ball that has bounced on an edge is on the face that it bounced on. */
    bool has_edges = solid->kind == LSI_BOX || solid->kind == LSI_POLYTOPE;
    if (has_edges && here.nearest.gap <= here.skin && has_bounced(sweep) &&
        time > sweep->passed_until) {
        probe other = probe_at(sweep->piece, solid, time, sweep->departure.came_off);
        return is_zero(sub(other.nearest.normal, sweep->departure.came_off)) ? other : here;
    }
    return here;
}

static bool is_on_edge(const lsi_solid *solid, const lsi_touch *touch) {
    if (solid->radius > 0 || !(solid->kind == LSI_BOX || solid->kind == LSI_POLYTOPE)) {
        return false;
    }
    lsi_near_face faces[LSI_MOST_NEAR_FACES];
    int count = lsi_near_faces(solid, touch->state.position, touch->skin, 4 * touch->skin, faces);
    return count > (faces[0].is_thin ? 2 : 1);
}

static bool is_from_behind(const lsi_solid *solid, const lsi_touch *touch) {
    ls_vec3 velocity = touch->state.velocity;
    return solid->is_one_way &&
           (dot(touch->normal, solid->normal) <= LSI_GRAZE ||
            dot(velocity, solid->normal) > LSI_GRAZE * largest_component(velocity));
}

/* What a solid is to do about a touch that has just begun. */
typedef enum response {
    JUDGE, /* decide by itself */
    REFER, /* offer it for its neighbours to judge */
    WATCH, /* they have let it pass, so it is a contact only if the ball goes in after all */
    LET_IN /* ignore the solid until the ball is out of it */
} response;

static response response_to(const lsi_sweep *sweep, const lsi_solid *solid,
                            const lsi_touch *touch) {
    if (touch->time <= sweep->passed_until) {
        return sweep->is_buried || solid->is_one_way ? LET_IN : WATCH;
    }
    if (sweep->has_seams && touch->time > sweep->alone_until && is_on_edge(solid, touch)) {
        return REFER;
    }
    return is_from_behind(solid, touch) ? LET_IN : JUDGE;
}

/* One solid's sweep, under way. */
typedef struct advance {
    lsi_sweep *sweep;
    const lsi_solid *solid;
    double to;
    probe here;
    bool is_touching;
    response response; /* to that touch */
    lsi_touch touch;
} advance;

typedef enum outcome {
    GOES_ON,
    IS_CLEAR,
    HAS_TOUCH
} outcome;

static outcome skip_inside(advance *run) {
    double time = lsi_leave_solid(run->sweep, run->solid, run->here.time, run->to);
    run->sweep->was_inside = true;
    run->is_touching = false;
    if (!(time <= run->to)) {
        return IS_CLEAR;
    }
    run->here = probe_at(run->sweep->piece, run->solid, time, run->sweep->departure.side);
    return GOES_ON;
}

/* A ball that has been let past an edge is followed on the face that it first gets clear by: on one
 * that it only runs along, its coming back would not be seen. If it gets clear by none, it is
 * followed on the one that it stays on for longest. */
static void take_way_out(advance *run) {
    lsi_piece *piece = run->sweep->piece;
    const probe start = run->here;
    lsi_near_face faces[LSI_MOST_NEAR_FACES];
    int count = lsi_near_faces(run->solid, start.state.position, start.skin, 4 * start.skin, faces);
    double soonest_out = LSI_INFINITY;
    double latest_in = -1;
    for (int i = 0; i < count && count > 1; i++) {
        if (faces[i].is_thin && dot(faces[i].normal, run->sweep->departure.side) < 0) {
            continue;
        }
        probe on_face = start;
        on_face.nearest = (lsi_nearest){faces[i].gap, faces[i].normal};
        lsi_barrier outer = turned_round(barrier_at(&on_face, 2 * start.skin));
        double ends = end_of_touch(piece, &on_face);
        bool gets_clear = ends < LSI_INFINITY &&
                          lsi_piece_crossing(piece, &outer, start.time, piece->end) <= ends;
        if (gets_clear ? ends < soonest_out : soonest_out == LSI_INFINITY && ends > latest_in) {
            *(gets_clear ? &soonest_out : &latest_in) = ends;
            run->here = on_face;
        }
    }
}

LSI_INLINE void begin_touch(advance *run) {
    run->is_touching = true;
    run->response = response_to(run->sweep, run->solid, &run->touch);
    run->touch.kind = run->response == REFER   ? LSI_ON_EDGE
                      : run->response == WATCH ? LSI_SETTLED
                                               : LSI_ENTERING;
    if (run->touch.time <= run->sweep->passed_until) {
        take_way_out(run);
    }
}

/* A ball that is touching is followed until it is clearly out or clearly in, which tells rolling
 * along from running into. */
LSI_INLINE outcome follow_touch(advance *run) {
    lsi_piece *piece = run->sweep->piece;
    probe *here = &run->here;
    if (!run->is_touching) {
        touch_at(here, run->solid, &run->touch);
        begin_touch(run);
    }
    if (run->response == REFER ||
        (run->response == JUDGE && is_surely_going_in(&run->touch, run->solid))) {
        return HAS_TOUCH;
    }
    double time = end_of_touch(piece, here);
    if (!(time <= piece->end)) {
        return IS_CLEAR;
    }
    *here = probe_at(piece, run->solid, time, here->nearest.normal);
    if (here->nearest.gap < -1.5 * here->skin) {
        return run->response == LET_IN ? skip_inside(run) : HAS_TOUCH;
    }
    return time > run->to && here->nearest.gap > here->skin ? IS_CLEAR : GOES_ON;
}

/* A convex solid lies behind the plane through its nearest point, so the ball is safe until the
 * flight crosses that plane. */
LSI_INLINE outcome approach_solid(advance *run) {
    lsi_piece *piece = run->sweep->piece;
    probe *here = &run->here;
    lsi_touch *touch = &run->touch;
    ls_vec3 normal = here->nearest.normal;
    lsi_barrier barrier = barrier_at(here, 0);
    barrier.slack = here->skin + LSI_TRAVEL_SKIN * here->nearest.gap;
    double before = here->time;
    double time = lsi_piece_crossing(piece, &barrier, before, run->to);
    if (!(time <= run->to)) {
        return IS_CLEAR;
    }
    *here = probe_at(piece, run->solid, time, normal);
    run->is_touching = false;
    if (here->nearest.gap > 2 * here->skin && time > before) {
        return GOES_ON;
    }
    here->nearest.normal = arrival_normal(run->solid, here, normal);
    touch_at(here, run->solid, touch);
    touch->state.velocity = lsi_piece_arrival(piece, time, here->state.velocity);
    begin_touch(run);
    if (run->response != JUDGE) {
        /* Even if rounding has left it a little short, it is now followed as touching. */
        here->nearest.gap = smaller(here->nearest.gap, here->skin);
        return GOES_ON;
    }
    if (is_blow(touch)) {
        touch->kind = run->solid->kind == LSI_PRISM ? LSI_ENTERING : LSI_STRIKING;
        return HAS_TOUCH;
    }
    bool is_parting = closing_speed(touch) < -PARTING * largest_component(touch->state.velocity);
    if (run->sweep->counts_grazes && !(is_parting && run->solid->kind == LSI_PRISM)) {
        touch->kind = LSI_GRAZING;
        return HAS_TOUCH;
    }
    return GOES_ON;
}

/* Conservative advancement: no wall is too thin for it, a flat face takes one advance, and a curved
 * one converges as Newton's method does. */
void lsi_sweep_solid(lsi_sweep *sweep, const lsi_solid *solid, double from, double to) {
    advance run;
    run.sweep = sweep;
    run.solid = solid;
    run.to = to;
    run.here = first_probe(sweep, solid, from);
    run.is_touching = false;
    const probe *here = &run.here;
    sweep->free.radius = smaller(sweep->free.radius, here->nearest.gap - 4 * here->skin);
    bool is_inside = here->nearest.gap < -sweep_inside_depth(sweep) * here->skin;
    outcome next = is_inside ? skip_inside(&run) : GOES_ON;
    for (int i = 0; i < MOST_ADVANCES && next == GOES_ON; i++) {
        if (!spend(sweep_budget(sweep), ADVANCE_TICKS)) {
            return;
        }
        next = here->nearest.gap <= here->skin ? follow_touch(&run) : approach_solid(&run);
    }
    if (next == IS_CLEAR) {
        return;
    }
    if (next == GOES_ON) {
        /* So many advances mean that it is all but touching. */
        if (!run.is_touching) {
            touch_at(here, solid, &run.touch);
        }
        run.touch.kind = LSI_SETTLED;
    }
    if (run.touch.time <= to) {
        lsi_sweep_offer(sweep, &run.touch);
    }
}

static bool holds(const lsi_solid *solid, const ls_vec3 *points, int count, double skin,
                  ls_vec3 side) {
    for (int i = 0; i < count; i++) {
        if (solid_nearest(solid, points[i], skin, side).gap > skin) {
            return false;
        }
    }
    return true;
}

/* A convex solid that holds a stretch's hull holds the stretch. So this walks on in stretches that
 * it holds, and stops at one that ends outside and is too straight to have gone out and in. */
double lsi_leave_solid(const lsi_sweep *sweep, const lsi_solid *solid, double from, double to) {
    lsi_piece *piece = sweep->piece;
    probe here = probe_at(piece, solid, from, sweep->departure.side);
    if (here.nearest.gap > here.skin) {
        return from;
    }
    /* By this time it is certainly out. */
    lsi_barrier outer = turned_round(barrier_at(&here, 2 * here.skin));
    double span = smaller(lsi_piece_crossing(piece, &outer, from, to), to) - from;
    if (solid->kind == LSI_HALF_SPACE) {
        return span < to - from ? from + span : LSI_INFINITY;
    }
    for (int i = 0;
         i < MOST_ADVANCES && here.time < to && spend(sweep_budget(sweep), 3 * ADVANCE_TICKS);
         i++) {
        span = larger(span, 4 * DBL_EPSILON * here.time);
        probe there = probe_at(piece, solid, smaller(here.time + span, to), sweep->departure.side);
        span = there.time - here.time;
        ls_vec3 hull[LSI_HULL_POINTS];
        int count = lsi_piece_hull(piece, here.time, there.time, hull);
        double size = flight_size(piece, there.state, there.time) + solid->radius;
        bool is_straight = lsi_hull_sag(hull, count) <= STRAIGHT_ENOUGH * size + there.skin;
        if (there.nearest.gap > there.skin) {
            if (is_straight && there.nearest.gap <= STRAIGHT_ENOUGH * size + 8 * there.skin) {
                return there.time;
            }
            double share =
                (2 * there.skin - here.nearest.gap) / (there.nearest.gap - here.nearest.gap);
            span *= clamped(share, LEAST_CUT, 1 - LEAST_CUT);
        } else if (is_straight ||
                   holds(solid, hull + 1, count - 2, there.skin, sweep->departure.side)) {
            here = there;
            span *= 2;
        } else {
            span /= 2;
        }
    }
    return LSI_INFINITY;
}
