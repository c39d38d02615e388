/* Branch and bound on a quadtree, or an octree, with the bounds of burst_bounds.h. A best place may
 * be a single point where rims touch, so the smallest cells try those.
 *
 * A bound can stay too high along a whole line or face: the edge of a shadow, a jump from the low
 * arc to the high, a friend on top of a foe. So the smallest cells grow as more are split. */
#include "burst_cells.h"

/* The smallest cells, as a share of the blast. */
#define FINEST_SHARE (1.0 / 1024)

/* Where every shot is refused, cells stop at this share of the blast, or of the whole space. */
#define BLIND_SHARE 0.5
#define BLIND_SPACE_SHARE (1.0 / 64)

/* The most that they grow to. */
#define COARSEST_SHARE 0.5
#define COARSEST_BROKEN_SPACE_SHARE (1.0 / 32)
#define COARSEST_BLIND_SPACE_SHARE (1.0 / 8)

/* They double after this many splits. Open cells are cheap, and each target adds some. */
#define PATIENCE 32
#define OPEN_PATIENCE 256
#define OPEN_PATIENCE_PER_TARGET 4

/* After this many cells that are not open, the rest of them are left. */
#define MOST_VISITS 3000

#define MOST_LEVELS 48
#define MOST_RIMS 6

/* How far cells of one kind are split. Sizes are half sides. */
typedef struct cell_limit {
    double finest, coarsest;
    double patience, splits;
} cell_limit;

typedef struct cell_search {
    lsi_burst_tree tree;
    cell_limit limits[LSI_CELL_KINDS];
    double visits_left; /* to cells that are not open */
} cell_search;

static void try_place(lsi_splash *splash, ls_vec3 place) {
    ls_shot shot;
    if (lsi_aim_burst_at(splash, place, &shot)) {
        lsi_offer_burst(splash, &shot);
    }
}

/* Where two rims cross or touch, on the side that the cell is on. */
static void try_rims(const cell_search *search, const lsi_burst_cell *leaf) {
    lsi_splash *splash = search->tree.splash;
    size_t count = leaf->undecided < MOST_RIMS ? leaf->undecided : MOST_RIMS;
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < i && beats_best(splash, leaf->bound); j++) {
            ls_vec3 a =
                seen_from(splash, search->tree.order[i], leaf->moment, leaf->centre).position;
            ls_vec3 b =
                seen_from(splash, search->tree.order[j], leaf->moment, leaf->centre).position;
            if (weight_of(splash, search->tree.order[i]) <= 0 ||
                weight_of(splash, search->tree.order[j]) <= 0) {
                continue;
            }
            ls_vec3 middle = midway(a, b);
            double height =
                sqrt(larger(square(splash->blast.radius) - square(distance(a, middle)), 0));
            ls_vec3 toward = across(scaled(middle, -1), unit_or(sub(a, b), zero_vector()));
            ls_vec3 crossing = add_scaled(middle, unit_or(toward, zero_vector()), height);
            if (length(crossing) <= 2 * leaf->half * search->tree.diagonal) {
                try_place(splash, add(leaf->centre, crossing));
            }
        }
    }
}

/* What can be hit may only clip a cell: at a corner, or where it is nearest to the shooter. */
static bool is_clipped(const cell_search *search, const lsi_burst_cell *blind) {
    const lsi_burst_space *space = search->tree.space;
    ls_vec3 nearest = blind->centre,
            offset = sub(launcher_place(search->tree.splash), blind->centre);
    for (int axis = 0; axis < space->dimension; axis++) {
        double along = clamped(dot(offset, space->axes[axis]), -blind->half, blind->half);
        nearest = add_scaled(nearest, space->axes[axis], along);
    }
    ls_shot shot;
    bool is_hit = lsi_aim_burst_at(search->tree.splash, nearest, &shot);
    for (int i = 0; i < 1 << space->dimension && !is_hit; i++) {
        is_hit = lsi_aim_burst_at(search->tree.splash, toward_corner(space, blind, i, 1), &shot);
    }
    return is_hit;
}

/* Counts the split, if it is allowed. */
static bool may_split(cell_search *search, const lsi_burst_cell *parent, lsi_cell_kind kind) {
    cell_limit *limit = &search->limits[kind];
    if (parent->half < limit->finest) {
        return false;
    }
    if (parent->half < limit->coarsest && ++limit->splits >= limit->patience) {
        limit->finest = smaller(2 * limit->finest, limit->coarsest);
        limit->splits = 0;
    }
    return true;
}

static void search_cell(cell_search *search, const lsi_burst_cell *parent, int level) {
    lsi_splash *splash = search->tree.splash;
    bool is_split = may_split(search, parent, parent->kind);
    bool is_given_up = parent->kind != LSI_CELL_OPEN && --search->visits_left < 0;
    if (!is_split && !is_given_up && parent->kind == LSI_CELL_BLIND) {
        is_given_up = !is_clipped(search, parent);
        is_split = !is_given_up && may_split(search, parent, LSI_CELL_BROKEN);
    }
    if (is_given_up || !is_split || level == MOST_LEVELS) {
        splash->is_rough |= parent->half >= FINEST_SHARE * splash->blast.radius;
        if (!is_given_up) {
            try_rims(search, parent);
        }
        return;
    }
    lsi_children children;
    lsi_split_cell(&search->tree, parent, &children);
    lsi_burst_cell *cells = children.cells;
    for (int i = 0; i < children.count; i++) {
        if (cells[i].is_reached && beats_best(splash, children.totals[i])) {
            try_place(splash, cells[i].centre);
        }
    }
    while (!splash_must_stop(splash)) {
        int next = 0;
        for (int i = 1; i < children.count; i++) {
            next = cells[i].bound > cells[next].bound ? i : next;
        }
        if (!beats_best(splash, cells[next].bound)) {
            return;
        }
        lsi_sort_targets(&search->tree, parent, &children, next);
        search_cell(search, &cells[next], level + 1);
        cells[next].bound = -LSI_INFINITY;
    }
}

static void set_limits(cell_search *search) {
    const lsi_splash *splash = search->tree.splash;
    double blast = splash->blast.radius, half = search->tree.space->half;
    double patience = OPEN_PATIENCE + OPEN_PATIENCE_PER_TARGET * (double)splash->targets.count;
    /* For still foes in a plane, bounds are too high only near points, so cells need not grow. */
    bool is_exact = search->tree.space->dimension == 2 && splash->is_still && !splash->has_friends;
    double finest = FINEST_SHARE * blast, coarsest = COARSEST_SHARE * blast;
    search->limits[LSI_CELL_OPEN] =
        (cell_limit){finest, coarsest, is_exact ? LSI_INFINITY : patience, 0};
    search->limits[LSI_CELL_BROKEN] =
        (cell_limit){finest, larger(coarsest, COARSEST_BROKEN_SPACE_SHARE * half),
                     is_exact ? LSI_INFINITY : PATIENCE, 0};
    search->limits[LSI_CELL_BLIND] =
        (cell_limit){larger(BLIND_SHARE * blast, BLIND_SPACE_SHARE * half),
                     larger(blast, COARSEST_BLIND_SPACE_SHARE * half), PATIENCE, 0};
    search->visits_left = is_exact ? LSI_INFINITY : MOST_VISITS;
}

void lsi_search_cells(lsi_splash *splash, const lsi_burst_space *space, size_t *order) {
    cell_search search = {.tree = {splash, space, order, sqrt(space->dimension)}};
    set_limits(&search);
    lsi_burst_cell root = {space->centre, space->half, (space->earliest + space->latest) / 2,
                           .spread = (space->latest - space->earliest) / 2};
    for (size_t i = 0; i < splash->targets.count; i++) {
        if (weight_of(splash, i) != 0) {
            order[root.undecided++] = i;
        }
    }
    ls_shot shot;
    root.is_reached = lsi_aim_burst_at(splash, root.centre, &shot);
    if (root.is_reached) {
        root.moment = burst_moment(&shot);
        root.spread = larger(root.moment - space->earliest, space->latest - root.moment);
    }
    search_cell(&search, &root, 0);
}
