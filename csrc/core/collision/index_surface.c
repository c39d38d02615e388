/* An indexed list. It is made as a plain list of its parts that have no bounds, such as planes and
 * casting functions, and of one index, which is a tree of all the others. */
#include "surface_kind.h"
#include "tree.h"

/* So few parts are quicker to search in turn. */
#define FEWEST_INDEXED 5

typedef struct lsi_index {
    const ls_surface *parts;
    lsi_tree tree;
    int depth;
    bool has_curves;
    int changing_count;
    const int *changing; /* the parts that can change */
} lsi_index;

static bool is_bounded(const ls_surface *part, lsi_extent *extent) {
    return surface_row(part)->extent(part, extent);
}

/* How many parts have no bounds, or -1 if the list is not sound. */
static int count_endless(const ls_surface *parts, int count, lsi_surface_check *check) {
    if (count < 0 || count > LS_MAX_SURFACE_PARTS || (count > 0 && !parts)) {
        return -1;
    }
    int endless = 0;
    for (int i = 0; i < count; i++) {
        lsi_extent extent;
        if (lsi_part_fault(&parts[i], check)) {
            return -1;
        }
        endless += !is_bounded(&parts[i], &extent);
    }
    return check->deepest < LS_MAX_SURFACE_DEPTH ? endless : -1;
}

/* The index is followed by the plain list's parts, the tree's nodes and `changing`. */
static size_t index_memory(int count, int endless) {
    if (endless < 0) {
        return 0;
    }
    return sizeof(lsi_index) + (size_t)(endless + 1) * sizeof(ls_surface) +
           tree_memory(count - endless) + (size_t)(count - endless) * sizeof(int);
}

size_t ls_indexed_memory(const ls_surface *parts, int count) {
    lsi_surface_check check = {0};
    return index_memory(count, count_endless(parts, count, &check));
}

ls_status ls_surface_indexed(ls_surface *list, const ls_surface *parts, int count, void *memory,
                             size_t size) {
    lsi_surface_check check = {0};
    int endless = count_endless(parts, count, &check);
    if (!(list && has_room(memory, size, index_memory(count, endless)))) {
        return LS_INVALID;
    }
    if (count - endless < FEWEST_INDEXED) {
        *list = ls_surface_list(parts, count);
        return LS_OK;
    }
    lsi_index *index = memory;
    ls_surface *outer = (ls_surface *)(void *)(index + 1);
    lsi_node *nodes = (lsi_node *)(void *)(outer + endless + 1);
    int *changing = (int *)(void *)(nodes + 2 * (ptrdiff_t)(count - endless));
    *index = (lsi_index){.parts = parts,
                         .depth = check.deepest,
                         .has_curves = check.has_curves,
                         .changing = changing};
    *list = ls_surface_list(outer, endless + 1);
    double grain = LSI_INFINITY;
    lsi_node *leaf = nodes;
    for (int i = 0; i < count; i++) {
        lsi_extent extent;
        if (!is_bounded(&parts[i], &extent)) {
            *outer++ = parts[i];
            continue;
        }
        *leaf++ = (lsi_node){extent.bounds, i};
        grain = smaller(grain, extent.grain);
        bool can_change = false;
        surface_revision(&parts[i], &can_change);
        if (can_change) {
            changing[index->changing_count++] = i;
        }
    }
    index->tree = lsi_tree_build(nodes, count - endless);
    index->tree.extent.grain = smaller(index->tree.extent.grain, grain);
    *outer = (ls_surface){.kind = LS_SURFACE_INDEX, .as.index = index};
    return LS_OK;
}

static const char *index_surface_fault(const ls_surface *surface, lsi_surface_check *check) {
    if (!surface->as.index) {
        return "an index is missing";
    }
    check->has_curves |= surface->as.index->has_curves;
    return lsi_depth_fault(check, surface->as.index->depth);
}

static bool index_surface_extent(const ls_surface *surface, lsi_extent *extent) {
    *extent = surface->as.index->tree.extent;
    return true;
}

static void survey_indexed_part(lsi_survey *survey, const void *owner, int item) {
    const lsi_index *index = owner;
    lsi_survey_surface(survey, &index->parts[item]);
}

static void index_surface_survey(lsi_survey *survey, const ls_surface *surface) {
    lsi_tree_survey(&surface->as.index->tree, survey, survey_indexed_part, surface->as.index);
}

static unsigned long index_surface_revision(const ls_surface *surface, bool *can_change) {
    const lsi_index *index = surface->as.index;
    unsigned long sum = 0;
    for (int i = 0; i < index->changing_count; i++) {
        sum += surface_revision(&index->parts[index->changing[i]], can_change);
    }
    return sum;
}
