/* Branch and bound on a quadtree, or an octree. A shot at a cell's centre says when bursts in it
 * come. Then each target is caught from all of the cell, from none of it, or is undecided, and the
 * cell can do no better than its sure weight and its undecided foes. Only the undecided are passed
 * down. A best place may be a single point where rims touch, so the smallest cells try those. */
#include "burst_cells.h"

/* The smallest cells, as a share of the blast. */
#define FINEST_SHARE (1.0 / 1024)

/* Where every shot is refused, cells stop at this share of the blast, or of the whole space. */
#define BLIND_SHARE 0.5
#define BLIND_SPACE_SHARE (1.0 / 64)

/* The burst's moment is taken to vary over a cell by this many times what its neighbours show. */
#define SPREAD_SAFETY 1.5

/* Beside refused shots it may vary as the root of the distance, as at the longest range. */
#define EDGE_NARROWING 0.71

#define MOST_LEVELS 48
#define MOST_CHILDREN 8
#define MOST_RIMS 6
#define SORT_TICKS 0.4

typedef struct cell {
    ls_vec3 centre;
    double half;
    double moment, spread; /* bursts in it come within `spread` of `moment` */
    bool is_reached;       /* a shot at its centre is allowed */
    bool is_blind;         /* none is at its siblings' or its parent's either */
    size_t undecided;      /* the number of them, at the start of the order */
    double sure;           /* the weight that is caught from all of it */
    double bound;
} cell;

typedef struct cell_search {
    lsi_splash *splash;
    const lsi_burst_space *space;
    size_t *order;
    double diagonal; /* of a cell, for each unit of its side */
} cell_search;

/* How far a target can get from where it is at the cell's moment. */
LSI_INLINE double wandering(const ls_target *target, ls_vec3 velocity, const cell *at) {
    if (target_body(target)) {
        ls_vec3 surge = target->as.body.acceleration;
        double gain = (fabs(surge.x) + fabs(surge.y) + fabs(surge.z)) * at->spread / 2;
        return (length(velocity) + gain) * at->spread;
    }
    double speed = lsi_target_top_speed(target, larger(at->moment - at->spread, 0),
                                        at->moment + at->spread, zero_vector());
    return (speed < LSI_INFINITY ? speed : 2 * length(velocity)) * at->spread;
}

/* Sorts a parent's undecided targets for its child. Returns the total at the child's centre. */
static double sort_targets(const cell_search *search, const cell *parent, cell *child) {
    lsi_splash *splash = search->splash;
    size_t *order = search->order;
    spend(&splash->budget, SORT_TICKS * (double)parent->undecided);
    double corner = child->half * search->diagonal, rim = splash->rim;
    double sure = parent->sure, hoped = 0, at_centre = 0;
    size_t undecided = 0;
    for (size_t i = 0; i < parent->undecided; i++) {
        size_t index = order[i];
        ls_state target = seen_from(splash, index, child->moment, child->centre);
        double doubt = corner + wandering(&splash->targets.first[index], target.velocity, child);
        double squared = dot(target.position, target.position);
        if (!(squared <= square(rim + doubt))) {
            continue;
        }
        double weight = weight_of(splash, index);
        if (doubt < rim && squared <= square(rim - doubt)) {
            sure += weight;
            continue;
        }
        hoped += larger(weight, 0);
        at_centre += squared <= square(rim) ? weight : 0;
        order[i] = order[undecided];
        order[undecided++] = index;
    }
    child->undecided = undecided;
    child->sure = sure;
    child->bound = sure + hoped;
    return sure + at_centre;
}

static void try_place(lsi_splash *splash, ls_vec3 place) {
    ls_shot shot;
    if (lsi_aim_burst_at(splash, place, &shot)) {
        lsi_offer_burst(splash, &shot);
    }
}

/* Where two rims cross or touch, on the side that the cell is on. */
static void try_rims(const cell_search *search, const cell *leaf) {
    lsi_splash *splash = search->splash;
    size_t count = leaf->undecided < MOST_RIMS ? leaf->undecided : MOST_RIMS;
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < i && beats_best(splash, leaf->bound); j++) {
            ls_vec3 a = seen_from(splash, search->order[i], leaf->moment, leaf->centre).position;
            ls_vec3 b = seen_from(splash, search->order[j], leaf->moment, leaf->centre).position;
            if (weight_of(splash, search->order[i]) <= 0 ||
                weight_of(splash, search->order[j]) <= 0) {
                continue;
            }
            ls_vec3 middle = scaled(add(a, b), 0.5);
            double height =
                sqrt(larger(square(splash->blast.radius) - square(distance(a, middle)), 0));
            ls_vec3 toward = across(scaled(middle, -1), unit_or(sub(a, b), zero_vector()));
            ls_vec3 crossing = add_scaled(middle, unit_or(toward, zero_vector()), height);
            if (length(crossing) <= 2 * leaf->half * search->diagonal) {
                try_place(splash, add(leaf->centre, crossing));
            }
        }
    }
}

/* The place that is this share of the way from a cell's centre to one of its corners. */
static ls_vec3 toward_corner(const lsi_burst_space *space, const cell *from, int which,
                             double share) {
    ls_vec3 place = from->centre;
    for (int axis = 0; axis < space->dimension; axis++) {
        place =
            add_scaled(place, space->axes[axis], from->half * (which >> axis & 1 ? share : -share));
    }
    return place;
}

/* What can be hit may only clip a cell: at a corner, or where it is nearest to the shooter. */
static bool is_clipped(const cell_search *search, const cell *blind) {
    const lsi_burst_space *space = search->space;
    ls_vec3 nearest = blind->centre, offset = sub(launcher_place(search->splash), blind->centre);
    for (int axis = 0; axis < space->dimension; axis++) {
        double along = clamped(dot(offset, space->axes[axis]), -blind->half, blind->half);
        nearest = add_scaled(nearest, space->axes[axis], along);
    }
    ls_shot shot;
    bool is_hit = lsi_aim_burst_at(search->splash, nearest, &shot);
    for (int i = 0; i < 1 << space->dimension && !is_hit; i++) {
        is_hit = lsi_aim_burst_at(search->splash, toward_corner(space, blind, i, 1), &shot);
    }
    return is_hit;
}

/* Aims at each child's centre, and from those shots says when bursts come in each. */
static void time_children(const cell_search *search, const cell *parent, cell *children,
                          int count) {
    double earliest = parent->is_reached ? parent->moment : LSI_INFINITY;
    double latest = parent->is_reached ? parent->moment : -LSI_INFINITY;
    double slowest = LSI_INFINITY;
    int reached = parent->is_reached;
    for (int i = 0; i < count; i++) {
        cell *child = &children[i];
        *child = (cell){toward_corner(search->space, parent, i, 0.5), .half = parent->half / 2};
        ls_shot shot;
        child->is_reached = lsi_aim_burst_at(search->splash, child->centre, &shot);
        if (child->is_reached) {
            reached++;
            child->moment = burst_moment(&shot);
            earliest = smaller(child->moment, earliest);
            latest = larger(child->moment, latest);
            slowest = shot.speed > 0 ? smaller(shot.speed, slowest) : slowest;
        }
    }
    /* The children's centres span twice the way from one of them to its corner. */
    double spread = larger(SPREAD_SAFETY * (latest - earliest) / 2,
                           parent->half / 2 * search->diagonal / slowest);
    if (reached <= count) {
        spread =
            reached == 0 ? parent->spread : larger(2 * spread, EDGE_NARROWING * parent->spread);
    }
    for (int i = 0; i < count; i++) {
        children[i].is_blind = reached == 0;
        children[i].spread = spread;
        if (!children[i].is_reached) {
            children[i].moment = reached == 0 ? parent->moment : (earliest + latest) / 2;
        }
    }
}

static void search_cell(const cell_search *search, const cell *parent, int level) {
    lsi_splash *splash = search->splash;
    double blast = splash->blast.radius;
    if (parent->is_blind &&
        parent->half < larger(BLIND_SHARE * blast, BLIND_SPACE_SHARE * search->space->half) &&
        !is_clipped(search, parent)) {
        return;
    }
    if (parent->half < FINEST_SHARE * blast || level == MOST_LEVELS) {
        try_rims(search, parent);
        return;
    }
    cell children[MOST_CHILDREN];
    int count = 1 << search->space->dimension;
    time_children(search, parent, children, count);
    for (int i = 0; i < count; i++) {
        if (beats_best(splash, sort_targets(search, parent, &children[i])) &&
            children[i].is_reached) {
            try_place(splash, children[i].centre);
        }
    }
    while (!splash_must_stop(splash)) {
        cell *next = children;
        for (int i = 1; i < count; i++) {
            next = children[i].bound > next->bound ? &children[i] : next;
        }
        if (!beats_best(splash, next->bound)) {
            return;
        }
        /* Its siblings have shuffled the order since. */
        sort_targets(search, parent, next);
        search_cell(search, next, level + 1);
        next->bound = -LSI_INFINITY;
    }
}

void lsi_search_cells(lsi_splash *splash, const lsi_burst_space *space, size_t *order) {
    cell_search search = {splash, space, order, sqrt(space->dimension)};
    cell root = {space->centre, space->half, (space->earliest + space->latest) / 2,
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
