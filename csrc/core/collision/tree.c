#include "tree.h"

#include "../math/golden_section.h"

#define NODE_TICKS 0.5

/* Enough for 2^31 leaves. */
#define MOST_LEVELS 32

/* The grain is this share of the size of groups of up to this many leaves, so that it takes in
 * their spacing. */
#define GRAIN_SHARE 0.25
#define GRAIN_GROUP 4

/* Twice the centre. */
LSI_INLINE double sort_key(const lsi_node *leaf, int axis) {
    return component(leaf->bounds.min, axis) + component(leaf->bounds.max, axis);
}

static int widest_axis(const lsi_node *leaves, int first, int last) {
    lsi_bounds centres = empty_bounds();
    for (int i = first; i < last; i++) {
        ls_vec3 centre = add(leaves[i].bounds.min, leaves[i].bounds.max);
        centres = including(centres, centre);
    }
    ls_vec3 size = sub(centres.max, centres.min);
    return size.z > larger(size.x, size.y) ? 2 : size.y > size.x;
}

/* Hoare's selection: afterwards no leaf before `middle` has a larger key than a later one. Pivots
 * go round the range by the golden ratio, so that no orderly level keeps giving bad ones. */
static void split_at(lsi_node *leaves, int low, int high, int middle, int axis) {
    for (double share = 0.5; low < high; share += (share < LSI_GOLDEN_SHARE) - LSI_GOLDEN_SHARE) {
        double pivot = sort_key(&leaves[low + (int)(share * (high - low))], axis);
        int left = low;
        int right = high;
        while (left <= right) {
            while (sort_key(&leaves[left], axis) < pivot) {
                left++;
            }
            while (sort_key(&leaves[right], axis) > pivot) {
                right--;
            }
            if (left <= right) {
                lsi_node swapped = leaves[left];
                leaves[left++] = leaves[right];
                leaves[right--] = swapped;
            }
        }
        low = right < middle ? left : low;
        high = middle < left ? right : high;
    }
}

/* A geometric mean, by exponents, which a few huge or tiny parts hardly move. */
typedef struct size_mean {
    double exponents, count;
} size_mean;

static lsi_bounds build_forks(lsi_tree *tree, int first, int last, size_mean *mean) {
    if (last - first == 1) {
        return tree->leaves[first].bounds;
    }
    int middle = (first + last) / 2;
    lsi_node *fork = &tree->forks[middle];
    fork->item = widest_axis(tree->leaves, first, last);
    split_at(tree->leaves, first, last - 1, middle, fork->item);
    lsi_bounds before = build_forks(tree, first, middle, mean);
    fork->bounds = joined(before, build_forks(tree, middle, last, mean));
    if (last - first <= GRAIN_GROUP && bounds_size(&fork->bounds) > 0) {
        int exponent;
        (void)frexp(bounds_size(&fork->bounds), &exponent);
        mean->exponents += exponent;
        mean->count++;
    }
    return fork->bounds;
}

lsi_tree lsi_tree_build(lsi_node *nodes, int count) {
    lsi_tree tree = {nodes, nodes + count, count, {empty_bounds(), LSI_INFINITY}};
    size_mean mean = {0, 0};
    if (count > 0) {
        tree.extent.bounds = build_forks(&tree, 0, count, &mean);
    }
    if (mean.count > 0) {
        tree.extent.grain = ldexp(GRAIN_SHARE, (int)floor(mean.exponents / mean.count));
    }
    return tree;
}

void lsi_tree_survey(const lsi_tree *tree, lsi_survey *survey, lsi_item_fn *visit,
                     const void *owner) {
    struct {
        int first, last;
    } waiting[MOST_LEVELS];
    waiting[0].first = 0;
    waiting[0].last = tree->count;
    for (int count = tree->count > 0; count > 0 && survey_goes_on(survey, NODE_TICKS);) {
        int first = waiting[--count].first;
        int last = waiting[count].last;
        int middle = (first + last) / 2;
        const lsi_node *node = last - first == 1 ? &tree->leaves[first] : &tree->forks[middle];
        if (!region_meets(&survey->region, survey->view.origin, &node->bounds)) {
            continue;
        }
        if (last - first == 1) {
            visit(survey, owner, node->item);
            continue;
        }
        /* The half that the region comes to first goes on top. */
        int is_backward = component(survey->region.along, node->item) < 0;
        LSI_ASSERT(count + 2 <= MOST_LEVELS);
        waiting[count + is_backward].first = middle;
        waiting[count + is_backward].last = last;
        waiting[count + !is_backward].first = first;
        waiting[count + !is_backward].last = middle;
        count += 2;
    }
}
