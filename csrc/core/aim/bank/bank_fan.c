#include "bank_fan.h"

#include "../../collision/faces.h"
#include "../../collision/straight_cast.h"
#include "../search/find_hits.h"
#include "bank_polish.h"

/* In 2D a fan is one column that goes all the way round. In 3D its rows are circles of latitude. */
#define FLAT_ROWS 360
#define ROWS 24
#define COLUMNS 36

/* A pass is looked for along chords of this share of the time so far. */
#define CHORD_SHARE 0.08
#define CHORD_TICKS 2

/* A lone launch is polished if it misses by under this many of the fan's spacings. */
#define NEAR_SPACINGS 4

/* A 3D fan is too coarse for a backboard, so this many faces are also aimed at. */
#define MOST_AIMED_FACES 48

/* Two bounces may be off one face if their normals' cosine is over this, and the way between them
 * is this near to square to the sum of those. */
#define SHARED_COSINE 0.5
#define SHARED_TILT 0.02

/* Axes whose cosine is under this are square. */
#define SQUARE_COSINE 1e-9

/* How one launch passes the target after its last bounce. */
typedef struct near_pass {
    ls_vec3 way;
    double miss; /* infinite if it does not make its bounces */
    double time, travel;
    ls_plane mirror; /* the last */
} near_pass;

static bool launch_at(lsi_bank_search *search, ls_vec3 way, double time, ls_shot *shot) {
    ls_shot like = seed_at(search->problem, time);
    return lsi_launch_by_way(search, way, &like, shot);
}

/* The shot at a time of a piece, from the target. */
static ls_vec3 offset_at(lsi_problem *problem, lsi_piece *piece, double time) {
    ls_vec3 target = target_after(problem, piece->epoch + time).position;
    return add(sub(sub(piece->origin, problem->origin), target), piece_state(piece, time).position);
}

/* The leg is flown on through whatever it meets, which the polished shot may not. */
static void find_pass(lsi_bank_search *search, const ls_shot *shot, lsi_leg *leg, near_pass *best) {
    lsi_problem *problem = search->problem;
    double latest = latest_wanted(search), time = leg->time;
    double shortest = search->range / (shot->speed + length(problem->inherited) +
                                       sqrt(length(problem->projectile->pull) * search->range));
    lsi_piece piece;
    if (!lsi_leg_next(problem->projectile, leg, LSI_RESOLUTION, problem->budget, &piece)) {
        return;
    }
    ls_vec3 from = offset_at(problem, &piece, 0);
    while (time < latest && spend(problem->budget, CHORD_TICKS)) {
        double next = smaller(time + CHORD_SHARE * larger(time, shortest), latest);
        while (piece.ends < next) {
            if (!lsi_leg_next(problem->projectile, leg, LSI_RESOLUTION, problem->budget, &piece)) {
                return;
            }
        }
        ls_vec3 to = offset_at(problem, &piece, next - piece.epoch), along = sub(to, from);
        double share = nearest_share(scaled(from, -1), along);
        double miss = length(add_scaled(from, along, share));
        if (miss < best->miss) {
            best->miss = miss;
            best->time = time + share * (next - time);
        }
        /* It is done once it is well past, with no pull to bring it back. */
        bool is_leaving = share == 0 && dot(to, problem->projectile->pull) >= 0 &&
                          miss > best->miss + search->range;
        if (is_leaving || must_stop(problem) ||
            lsi_is_lost(search, shot, &piece, next - piece.epoch)) {
            return;
        }
        from = to;
        time = next;
    }
}

static near_pass pass_by(lsi_bank_search *search, int bounces, ls_vec3 way) {
    near_pass found = {.way = way, .miss = LSI_INFINITY};
    ls_shot shot;
    lsi_route route;
    route.count = bounces;
    lsi_leg leg;
    if (launch_at(search, way, 0, &shot) && lsi_trace_route(search, &shot, &route, &leg)) {
        find_pass(search, &shot, &leg, &found);
        found.travel = length(shot.velocity) * found.time;
        found.mirror = route.mirrors[bounces - 1];
    }
    return found;
}

static void polish_pass(lsi_bank_search *search, int bounces, const near_pass *seed) {
    ls_shot shot;
    lsi_route route;
    route.count = bounces;
    lsi_leg leg;
    if (seed->time > 0 && launch_at(search, seed->way, seed->time, &shot) &&
        lsi_trace_route(search, &shot, &route, &leg) &&
        lsi_polish_on_route(search, &route, &shot) != LSI_POLISH_HIT) {
        lsi_polish_on_surface(search, bounces, &shot);
    }
}

/* On one plane or one sphere, the way between two places is square to the sum of their normals. */
static bool shares_face(const near_pass *a, const near_pass *b) {
    ls_vec3 between = sub(a->mirror.point, b->mirror.point);
    return b->miss < LSI_INFINITY && dot(a->mirror.normal, b->mirror.normal) > SHARED_COSINE &&
           fabs(dot(between, add(a->mirror.normal, b->mirror.normal))) <=
               SHARED_TILT * length(between);
}

/* Whether a hit may lie between a launch and its neighbours, and no neighbour is nearer to it. */
static bool is_promising(const lsi_bank_search *search, const near_pass *middle,
                         const near_pass *const *neighbours, int count, double spacing) {
    double within = NEAR_SPACINGS * spacing * middle->travel;
    for (int i = 0; i < count; i++) {
        if (shares_face(middle, neighbours[i])) {
            if (neighbours[i]->miss < middle->miss) {
                return false;
            }
            within = larger(within, 2 * (neighbours[i]->miss - middle->miss));
        }
    }
    return middle->miss <= within + search->hitbox_radius;
}

typedef struct fan {
    lsi_bank_search *search;
    int bounces, rows, columns;
    double spacing; /* between rows */
    ls_vec3 pole, east, north;
    near_pass kept[3][COLUMNS]; /* the last three rows */
} fan;

/* Rows before the first and after the last go on over the pole. */
static void fly_row(fan *spread, int row) {
    double from_pole = (row + 0.5) * spread->spacing;
    for (int column = 0; column < spread->columns; column++) {
        double bearing = 2 * LSI_PI * column / spread->columns;
        ls_vec3 out = add_scaled(scaled(spread->east, cos(bearing)), spread->north, sin(bearing));
        ls_vec3 way = add_scaled(scaled(spread->pole, cos(from_pole)), out, sin(from_pole));
        spread->kept[(row + 3) % 3][column] = pass_by(spread->search, spread->bounces, way);
    }
}

static void polish_row(fan *spread, int row) {
    int columns = spread->columns;
    const near_pass *own = spread->kept[row % 3];
    for (int column = 0; column < columns; column++) {
        const near_pass *neighbours[] = {
            &spread->kept[(row + 1) % 3][column], &spread->kept[(row + 2) % 3][column],
            &own[(column + 1) % columns], &own[(column + columns - 1) % columns]};
        if (own[column].miss < LSI_INFINITY &&
            is_promising(spread->search, &own[column], neighbours, columns > 1 ? 4 : 2,
                         spread->spacing)) {
            polish_pass(spread->search, spread->bounces, &own[column]);
        }
    }
}

typedef struct face_aiming {
    lsi_bank_search *search;
    int bounces, left;
} face_aiming;

static bool aim_at_face(void *context, const lsi_face *face) {
    face_aiming *aiming = context;
    lsi_bank_search *search = aiming->search;
    lsi_problem bare = *search->problem;
    ls_vec3 middle = face_middle(face);
    if (face->count == 0 ||
        (aiming->bounces == 1 && dot(sub(bare.start.position, middle), face->normal) < 0)) {
        return true;
    }
    ls_target target = ls_target_body((ls_body){.position = add(bare.origin, middle)});
    ls_aim_options options = options_in_the_open(bare.options);
    options.arc = LS_ARC_ANY;
    bare.target = &target;
    bare.options = &options;
    lsi_problem_launch_at(&bare, bare.delay);
    ls_shot shots[2];
    lsi_hits arcs = {shots, 0, 2, true};
    lsi_find_hits(&bare, &arcs);
    for (int i = 0; i < arcs.count; i++) {
        near_pass seed = pass_by(search, aiming->bounces, lsi_way_of(search, &shots[i]));
        if (seed.miss < LSI_INFINITY) {
            polish_pass(search, aiming->bounces, &seed);
        }
    }
    return --aiming->left > 0 && !must_stop(search->problem);
}

static void aim_at_faces(lsi_bank_search *search, int bounces) {
    lsi_problem *problem = search->problem;
    lsi_view view = view_for(problem->projectile, problem->origin, false, problem->budget);
    view.origin = problem->origin;
    ls_vec3 ends[2] = {zero_vector(), problem->start.position};
    lsi_each_face(&view, problem->options->bank->surface, bounds_of(ends, 2, search->range),
                  aim_at_face, &(face_aiming){search, bounces, MOST_AIMED_FACES});
}

void lsi_search_bank_fan(lsi_bank_search *search, int bounces) {
    lsi_problem *problem = search->problem;
    bool is_flat = problem->options->planar;
    fan spread;
    spread.search = search;
    spread.bounces = bounces;
    spread.rows = is_flat ? FLAT_ROWS : ROWS;
    spread.columns = is_flat ? 1 : COLUMNS;
    spread.spacing = (is_flat ? 2 : 1) * LSI_PI / spread.rows;
    spread.pole = unit_or(problem->projectile->up, vec3(0, 1, 0));
    spread.east = unit_or(across(problem->start.position, spread.pole), zero_vector());
    if (!(fabs(dot(spread.east, spread.pole)) < SQUARE_COSINE && !is_zero(spread.east))) {
        spread.east = perpendicular(spread.pole);
    }
    spread.north = cross(spread.pole, spread.east);
    fly_row(&spread, -1);
    fly_row(&spread, 0);
    for (int row = 0; row < spread.rows && !must_stop(problem); row++) {
        fly_row(&spread, row + 1);
        polish_row(&spread, row);
    }
    if (!is_flat) {
        aim_at_faces(search, bounces);
    }
}
