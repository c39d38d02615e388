#include "sweep.h"

#include "../physics/stepper.h"

#define ADVANCE_TICKS 4

/* In skins: no sweep finds a contact this far off. */
#define PLAINLY_CLEAR 1000

/* A flight that hugs a curved solid takes the most: about a thousand. */
#define MOST_ADVANCES 20000

/* A stretch that strays this little from its chord, as a share of the flight, is straight. */
#define STRAIGHT_ENOUGH 1e-10

/* With this share of its speed away from a prism's top, a ball at its edge is its neighbour's. */
#define PARTING 1e-3

/* The ball at one time, as one shape sees it. */
typedef struct probe {
    double time, skin;
    ls_state state;
    lsi_nearest nearest;
} probe;

LSI_INLINE probe probe_at(lsi_piece *piece, const lsi_convex *shape, double time, ls_vec3 side) {
    probe found;
    found.time = time;
    found.state = piece_state(piece, time);
    found.skin = piece_skin(piece, found.state, time) + shape->skin;
    found.nearest = convex_nearest(shape, found.state.position, found.skin, side);
    return found;
}

/* The plane that holds the shape behind it, moved out by `gap`. */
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

/* A ball that only passes a rounded solid is still closing on it as it comes within the skin. */
static bool is_blow(const lsi_touch *touch, double radius) {
    double tilt = radius > 0 ? smaller(sqrt(16 * touch->skin / radius), 0.01) : 0;
    return closing_speed(touch) > (LSI_GRAZE + tilt) * largest_component(touch->state.velocity);
}

void lsi_sweep_start(lsi_sweep *sweep, const ls_projectile *projectile, ls_state launch,
                     double radius, lsi_budget *budget) {
    ls_vec3 v = launch.velocity;
    ls_vec3 pull = projectile->pull;
    sweep->piece = NULL;
    sweep->budget = budget;
    sweep->radius = radius;
    sweep->counts_grazes = true;
    sweep->cast_start = LSI_START_COUNTS;
    sweep->resolution = LSI_RESOLUTION;
    sweep->home = launch.position;
    sweep->is_flat = v.z == 0 && pull.z == 0;
    /* On a wall of no thickness, a ball is on the side that it moves to, else the one that holds
     * it up. */
    sweep->side =
        vec3(v.x != 0 ? v.x : -pull.x, v.y != 0 ? v.y : -pull.y, v.z != 0 ? v.z : -pull.z);
    sweep->came_from = sweep->came_off = zero_vector();
    sweep->free = (lsi_free_space){zero_vector(), 0};
    sweep->touch.time = LSI_INFINITY;
    sweep->failed = false;
}

/* On the seam between two tiles, one offers its face and the other may offer its hidden side. The
 * face is the one that is met more gently. */
void lsi_sweep_offer(lsi_sweep *sweep, const lsi_touch *touch) {
    const lsi_touch *best = &sweep->touch;
    bool is_better = touch->time < best->time;
    if (fabs(touch->time - best->time) <= LSI_TIE * touch->time) {
        is_better =
            !is_graze(touch) && (is_graze(best) || closing_speed(touch) < closing_speed(best));
    }
    if (is_better) {
        sweep->touch = *touch;
    }
}

/* Rounding is taken out, so that a contact with the ground at 0 is at 0. Any larger move might push
 * the ball through the other wall of a corner. */
static lsi_touch touch_at(const probe *here, const ls_surface *part) {
    double gap = fabs(here->nearest.gap) <= here->skin / 8 ? here->nearest.gap : 0;
    ls_vec3 position = add_scaled(here->state.position, here->nearest.normal, -gap);
    return (lsi_touch){
        here->time, {position, here->state.velocity}, here->nearest.normal, here->skin, part};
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
static bool is_surely_going_in(const lsi_touch *touch, const lsi_convex *shape) {
    return is_blow(touch, shape->radius) &&
           (shape->kind != LSI_PRISM || shape->radius > touch->skin);
}

/* `crossed` is the normal of the plane that the ball has just got to. */
static ls_vec3 arrival_normal(const lsi_convex *shape, const probe *here, ls_vec3 crossed) {
    if (here->nearest.gap < -4 * here->skin) {
        return crossed; /* only a prism's wall is met at a depth */
    }
    if (here->nearest.gap > here->skin) {
        /* The way to an edge that is this near says nothing, so a face is taken. */
        return convex_nearest(shape, here->state.position, 2 * here->skin, crossed).normal;
    }
    return here->nearest.normal;
}

/* A ball that has bounced on an edge is on the face that it bounced on. */
static probe first_probe(const lsi_sweep *sweep, const lsi_convex *shape, double time) {
    probe here = probe_at(sweep->piece, shape, time, sweep->side);
    if (shape->kind == LSI_BOX && here.nearest.gap <= here.skin && !is_zero(sweep->came_off)) {
        probe other = probe_at(sweep->piece, shape, time, sweep->came_off);
        return is_zero(sub(other.nearest.normal, sweep->came_off)) ? other : here;
    }
    return here;
}

/* Conservative advancement. A convex shape lies behind the plane through its nearest point, so the
 * ball is safe until the flight crosses that plane; then it looks again. No wall is too thin for
 * this, a flat face takes one advance, and a curved one converges as Newton's method does. A ball
 * that is already touching is followed until it is clearly out or clearly in, which tells rolling
 * along from running into. */
void lsi_sweep_convex(lsi_sweep *sweep, const lsi_convex *shape, const ls_surface *part,
                      double from, double to) {
    lsi_piece *piece = sweep->piece;
    probe here = first_probe(sweep, shape, from);
    sweep->free.radius = smaller(sweep->free.radius, here.nearest.gap - 4 * here.skin);
    if (here.nearest.gap < -sweep_inside_depth(sweep) * here.skin) {
        from = lsi_leave_convex(sweep, shape, from, to);
        if (!(from <= to)) {
            return;
        }
        here = probe_at(piece, shape, from, sweep->side);
    }
    lsi_touch touch;
    bool is_touching = false;
    for (int i = 0; i < MOST_ADVANCES; i++) {
        if (!spend(sweep->budget, ADVANCE_TICKS)) {
            return;
        }
        ls_vec3 normal = here.nearest.normal;
        if (here.nearest.gap <= here.skin) {
            touch = is_touching ? touch : touch_at(&here, part);
            is_touching = true;
            if (is_surely_going_in(&touch, shape)) {
                break;
            }
            double time = end_of_touch(piece, &here);
            if (!(time <= piece->end)) {
                return;
            }
            here = probe_at(piece, shape, time, normal);
            if (here.nearest.gap < -1.5 * here.skin) {
                break;
            }
            if (time > to && here.nearest.gap > here.skin) {
                return;
            }
            continue;
        }
        lsi_barrier barrier = barrier_at(&here, 0);
        barrier.slack = here.skin + LSI_TRAVEL_SKIN * here.nearest.gap;
        double before = here.time;
        double time = lsi_piece_crossing(piece, &barrier, before, to);
        if (!(time <= to)) {
            return;
        }
        here = probe_at(piece, shape, time, normal);
        is_touching = here.nearest.gap <= 2 * here.skin || time == before;
        if (is_touching) {
            here.nearest.normal = arrival_normal(shape, &here, normal);
            touch = touch_at(&here, part);
            touch.state.velocity = lsi_piece_arrival(piece, time, here.state.velocity);
            bool is_parting =
                closing_speed(&touch) < -PARTING * largest_component(touch.state.velocity);
            if (is_blow(&touch, shape->radius) ||
                (sweep->counts_grazes && !(is_parting && shape->kind == LSI_PRISM))) {
                break;
            }
        }
    }
    if (!is_touching) {
        touch = touch_at(&here, part);
    }
    if (touch.time <= to) {
        lsi_sweep_offer(sweep, &touch);
    }
}

/* The height bends one way only, so it is least at an end unless it goes down and then up. */
bool lsi_stays_above_plane(const lsi_piece *piece, ls_plane plane, double radius,
                           const ls_state *last, double time) {
    lsi_convex shape;
    shape.skin = LSI_PLACE_SKIN * radius;
    place_half_space(plane, piece->origin, &shape);
    double margin = PLAINLY_CLEAR * (piece_skin(piece, *last, time) + shape.skin);
    double level = dot(shape.points[0], shape.normal) + radius + margin;
    bool may_dip =
        dot(last->velocity, shape.normal) > 0 && piece_start_slope(piece, shape.normal) < 0;
    return level < 0 && level < dot(last->position, shape.normal) && !may_dip;
}

/* Even braked twice as hard as the pull and the damping can, linear flight would get well that
 * high. */
static bool surely_rises(const lsi_piece *piece, ls_vec3 normal, double height) {
    double slope = piece_start_slope(piece, normal);
    double braking = 2 * (fabs(dot(piece->projectile->pull, normal)) + piece->damping * slope);
    return slope > 0 && slope * slope > 16 * braking * height;
}

bool lsi_piece_lifts_off(lsi_piece *piece, ls_vec3 normal, double height) {
    if (piece->form == LSI_LINEAR && surely_rises(piece, normal, height)) {
        return true;
    }
    lsi_barrier inner = {normal, -height, 0, 0};
    lsi_barrier outer = {scaled(normal, -1), -height, 0, 0};
    double out = smaller(lsi_piece_crossing(piece, &outer, 0, piece->end), piece->end);
    return !(lsi_piece_crossing(piece, &inner, 0, out) <= out);
}

static bool holds(const lsi_convex *shape, const ls_vec3 *points, int count, double skin,
                  ls_vec3 side) {
    for (int i = 0; i < count; i++) {
        if (convex_nearest(shape, points[i], skin, side).gap > skin) {
            return false;
        }
    }
    return true;
}

/* A convex shape that holds a stretch's hull holds the stretch. So this walks on in stretches that
 * it holds, and stops at one that ends outside and is too straight to have gone out and in. */
double lsi_leave_convex(const lsi_sweep *sweep, const lsi_convex *shape, double from, double to) {
    lsi_piece *piece = sweep->piece;
    probe here = probe_at(piece, shape, from, sweep->side);
    if (here.nearest.gap > here.skin) {
        return from;
    }
    /* By this time it is certainly out. */
    lsi_barrier outer = turned_round(barrier_at(&here, 2 * here.skin));
    double span = smaller(lsi_piece_crossing(piece, &outer, from, to), to) - from;
    if (shape->kind == LSI_HALF_SPACE) {
        return span < to - from ? from + span : LSI_INFINITY;
    }
    for (int i = 0; i < MOST_ADVANCES && here.time < to && spend(sweep->budget, 3 * ADVANCE_TICKS);
         i++) {
        span = larger(span, 4 * DBL_EPSILON * here.time);
        probe there = probe_at(piece, shape, smaller(here.time + span, to), sweep->side);
        span = there.time - here.time;
        ls_vec3 hull[LSI_HULL_POINTS];
        int count = lsi_piece_hull(piece, here.time, there.time, hull);
        double size = piece_extent(piece, there.state, there.time) + shape->radius;
        bool is_straight = lsi_hull_sag(hull, count) <= STRAIGHT_ENOUGH * size + there.skin;
        if (there.nearest.gap > there.skin) {
            if (is_straight && there.nearest.gap <= STRAIGHT_ENOUGH * size + 8 * there.skin) {
                return there.time;
            }
            double share =
                (2 * there.skin - here.nearest.gap) / (there.nearest.gap - here.nearest.gap);
            span *= clamped(share, 0.02, 0.98);
        } else if (is_straight || holds(shape, hull + 1, count - 2, there.skin, sweep->side)) {
            here = there;
            span *= 2;
        } else {
            span /= 2;
        }
    }
    return LSI_INFINITY;
}
