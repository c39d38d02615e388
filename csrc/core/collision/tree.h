/* A bounding volume hierarchy: a balanced tree of boxes, each of which holds those below it. */
#ifndef LSI_TREE_H
#define LSI_TREE_H

#include "survey.h"

typedef struct lsi_node {
    lsi_bounds bounds;
    int item; /* a leaf's own number, or the axis on which a fork's halves were sorted */
} lsi_node;

/* Leaves `first` to `last - 1` are split before leaf (first + last) / 2, by the fork that has that
 * leaf's place, so the tree needs no pointers. */
typedef struct lsi_tree {
    lsi_node *leaves, *forks;
    int count;
    lsi_extent extent;
} lsi_tree;

LSI_INLINE size_t tree_memory(int count) {
    return 2 * (size_t)count * sizeof(lsi_node);
}

/* Whether a caller's memory will do. Nothing is `needed` for what is past a limit. */
LSI_INLINE bool has_room(const void *memory, size_t size, size_t needed) {
    return memory && needed > 0 && size >= needed;
}

/* `nodes` has tree_memory(count) bytes, and starts with the leaves. O(n log n). */
lsi_tree lsi_tree_build(lsi_node *nodes, int count);

typedef void lsi_item_fn(lsi_survey *survey, const void *owner, int item);

/* Calls `visit` for each leaf that the survey's region meets, roughly in order along it. */
void lsi_tree_survey(const lsi_tree *tree, lsi_survey *survey, lsi_item_fn *visit,
                     const void *owner);

#endif
