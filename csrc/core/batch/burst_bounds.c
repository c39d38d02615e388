/* A shot at a cell's centre says when bursts in it come. Then each target is caught from all of the
 * cell, from none of it, or is undecided, and the cell can do no better than its sure weight and
 * its undecided foes. Only the undecided are passed down. */
#include "burst_bounds.h"

/* The burst's moment is taken to vary over a cell by this many times what its neighbours show. */
#define SPREAD_SAFETY 1.5

/* Near the longest range it varies as the root of the distance, so halving a cell gains less. */
#define RANGE_NARROWING 0.71

/* Where it narrows less than this from one level to the next, it has a jump. */
#define JUMP_NARROWING 0.8

#define SIBLINGS 4 /* that are weighed together */
#define SORT_TICKS 0.4

/* Aims at each child's centre, and from those shots says when bursts come in each. */
static void time_children(const lsi_burst_tree *tree, const lsi_burst_cell *parent,
                          lsi_children *children) {
    lsi_burst_cell *cells = children->cells;
    int count = children->count = 1 << tree->space->dimension;
    double earliest = parent->is_reached ? parent->moment : LSI_INFINITY;
    double latest = parent->is_reached ? parent->moment : -LSI_INFINITY;
    double slowest = LSI_INFINITY;
    int reached = parent->is_reached;
    bool is_at_range = false;
    for (int i = 0; i < count; i++) {
        lsi_burst_cell *child = &cells[i];
        *child =
            (lsi_burst_cell){toward_corner(tree->space, parent, i, 0.5), .half = parent->half / 2};
        ls_shot shot;
        child->is_reached = lsi_aim_burst_at(tree->splash, child->centre, &shot);
        is_at_range |= tree->splash->last_status == LS_OUT_OF_RANGE;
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
                           parent->half / 2 * tree->diagonal / slowest);
    lsi_cell_kind kind = spread > JUMP_NARROWING * parent->spread ? LSI_CELL_BROKEN : LSI_CELL_OPEN;
    if (reached == 0) {
        kind = LSI_CELL_BLIND;
        spread = parent->spread;
    } else if (reached <= count) {
        kind = LSI_CELL_BROKEN;
        spread = larger(2 * spread, (is_at_range ? RANGE_NARROWING : 0.5) * parent->spread);
    }
    children->moment = reached == 0 ? parent->moment : (earliest + latest) / 2;
    children->lag = reached == 0 ? 0 : (latest - earliest) / 2;
    for (int i = 0; i < count; i++) {
        lsi_burst_cell *child = &cells[i];
        child->kind = kind;
        child->spread = spread;
        child->moment = child->is_reached ? child->moment : children->moment;
        ls_vec3 offset = sub(child->centre, parent->centre);
        children->x[i] = offset.x;
        children->y[i] = offset.y;
        children->z[i] = offset.z;
        children->later[i] = child->moment - children->moment;
    }
}

/* A target at the children's moment, from the parent's centre, taken to move on steadily. */
typedef struct glimpse {
    ls_state state;
    /* All, or some, of a child catches it within these squared distances of the centre. */
    double inner, outer;
} glimpse;

LSI_INLINE glimpse glimpse_of(const lsi_burst_tree *tree, size_t index,
                              const lsi_burst_cell *parent, const lsi_children *children) {
    lsi_splash *splash = tree->splash;
    const ls_target *target = &splash->targets.first[index];
    double moment = children->moment, spread = children->cells[0].spread;
    double span = children->lag + spread, doubt = parent->half / 2 * tree->diagonal;
    ls_state state = seen_from(splash, index, moment, parent->centre);
    if (target_body(target)) {
        ls_vec3 a = target->as.body.acceleration;
        double most_acceleration = fabs(a.x) + fabs(a.y) + fabs(a.z); /* with no square root */
        doubt += length(state.velocity) * spread + most_acceleration * (span * span / 2);
    } else {
        double speed =
            lsi_target_top_speed(target, larger(moment - span, 0), moment + span, zero_vector());
        doubt += (speed < LSI_INFINITY ? speed : 2 * length(state.velocity)) * span;
        state.velocity = zero_vector();
    }
    double inner = splash->rim - doubt;
    return (glimpse){state, inner * fabs(inner), square(splash->rim + doubt)};
}

LSI_INLINE double squared_gap(const glimpse *target, const lsi_children *children, int child) {
    ls_vec3 centre = vec3(children->x[child], children->y[child], children->z[child]);
    ls_vec3 gap = add_scaled(sub(target->state.position, centre), target->state.velocity,
                             children->later[child]);
    return dot(gap, gap);
}

static void weigh_children(const lsi_burst_tree *tree, const lsi_burst_cell *parent,
                           lsi_children *children) {
    lsi_splash *splash = tree->splash;
    spend(&splash->budget, SORT_TICKS * (double)parent->undecided * children->count / 2);
    for (int first = 0; first < children->count; first += SIBLINGS) {
        double bounds[SIBLINGS] = {0}, totals[SIBLINGS] = {0};
        double squared_rim = square(splash->rim);
        for (size_t i = 0; i < parent->undecided; i++) {
            glimpse target = glimpse_of(tree, tree->order[i], parent, children);
            double weight = weight_of(splash, tree->order[i]);
            double gain = larger(weight, 0), loss = smaller(weight, 0);
            for (int j = 0; j < SIBLINGS; j++) {
                double squared = squared_gap(&target, children, first + j);
                double gained = squared <= target.outer ? gain : 0;
                double lost = squared <= target.inner ? loss : 0;
                double caught = squared <= squared_rim ? weight : 0;
                bounds[j] += gained + lost;
                totals[j] += caught;
            }
        }
        for (int j = 0; j < SIBLINGS; j++) {
            children->cells[first + j].bound = parent->sure + bounds[j];
            children->totals[first + j] = parent->sure + totals[j];
        }
    }
}

void lsi_split_cell(const lsi_burst_tree *tree, const lsi_burst_cell *parent,
                    lsi_children *children) {
    time_children(tree, parent, children);
    weigh_children(tree, parent, children);
}

void lsi_sort_targets(const lsi_burst_tree *tree, const lsi_burst_cell *parent,
                      lsi_children *children, int child) {
    lsi_splash *splash = tree->splash;
    size_t *order = tree->order, undecided = 0;
    spend(&splash->budget, SORT_TICKS * (double)parent->undecided);
    double sure = parent->sure;
    for (size_t i = 0; i < parent->undecided; i++) {
        size_t index = order[i];
        glimpse target = glimpse_of(tree, index, parent, children);
        double squared = squared_gap(&target, children, child);
        sure += squared <= target.inner ? weight_of(splash, index) : 0;
        /* Swapping a decided one does no harm, and spares a branch that cannot be predicted. */
        order[i] = order[undecided];
        order[undecided] = index;
        undecided += (squared > target.inner) & (squared <= target.outer);
    }
    children->cells[child].undecided = undecided;
    children->cells[child].sure = sure;
}
