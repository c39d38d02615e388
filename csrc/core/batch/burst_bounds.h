/* The most that a burst can catch from anywhere in a cell of a quadtree, or an octree. */
#ifndef LSI_BURST_BOUNDS_H
#define LSI_BURST_BOUNDS_H

#include "burst_space.h"

#define LSI_MOST_CHILDREN 8

/* The space, and the targets in the order that the cells have left them in. */
typedef struct lsi_burst_tree {
    lsi_splash *splash;
    const lsi_burst_space *space;
    size_t *order;
    double diagonal; /* of a cell, for each unit of its side */
} lsi_burst_tree;

/* What the shots at a cell's centre, its siblings' and its parent's show. */
typedef enum lsi_cell_kind {
    LSI_CELL_OPEN,   /* all are allowed, and come at about the same time */
    LSI_CELL_BROKEN, /* some are refused, or come much later */
    LSI_CELL_BLIND,  /* all are refused */
    LSI_CELL_KINDS
} lsi_cell_kind;

typedef struct lsi_burst_cell {
    ls_vec3 centre;
    double half;
    double moment, spread; /* bursts in it come within `spread` of `moment` */
    bool is_reached;       /* a shot at its centre is allowed */
    lsi_cell_kind kind;
    size_t undecided; /* targets that only part of it catches: they start the order */
    double sure;      /* the weight that is caught from all of it */
    double bound;     /* the most that any burst in it catches */
} lsi_burst_cell;

/* A cell's children, which have one size and one spread. The arrays let a compiler take several at
 * a time. */
typedef struct lsi_children {
    lsi_burst_cell cells[LSI_MOST_CHILDREN];
    int count;
    double totals[LSI_MOST_CHILDREN]; /* about what a burst at each centre catches */
    double moment, lag;               /* each child's moment is within `lag` of this one */
    /* Each child's centre from its parent's, and its moment from `moment`. */
    double x[LSI_MOST_CHILDREN], y[LSI_MOST_CHILDREN], z[LSI_MOST_CHILDREN],
        later[LSI_MOST_CHILDREN];
} lsi_children;

/* The place that is this share of the way from a cell's centre to one of its corners. */
LSI_INLINE ls_vec3 toward_corner(const lsi_burst_space *space, const lsi_burst_cell *from,
                                 int which, double share) {
    ls_vec3 place = from->centre;
    for (int axis = 0; axis < space->dimension; axis++) {
        place =
            add_scaled(place, space->axes[axis], from->half * (which >> axis & 1 ? share : -share));
    }
    return place;
}

/* Makes a cell's children, with their bounds. */
void lsi_split_cell(const lsi_burst_tree *tree, const lsi_burst_cell *parent,
                    lsi_children *children);

/* Moves the targets that are still undecided in one child to the start of the order. */
void lsi_sort_targets(const lsi_burst_tree *tree, const lsi_burst_cell *parent,
                      lsi_children *children, int child);

#endif
