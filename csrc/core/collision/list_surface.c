/* A list of surfaces. */
#include "surface_kind.h"

ls_surface ls_surface_list(const ls_surface *parts, int count) {
    return (ls_surface){.kind = LS_SURFACE_LIST, .as.list = {parts, count}};
}

static const char *list_surface_fault(const ls_surface *list, lsi_surface_check *check) {
    if (!(list->as.list.count == 0 || (list->as.list.count > 0 && list->as.list.parts))) {
        return "a list's parts are missing";
    }
    if (check->depth == LS_MAX_SURFACE_DEPTH) {
        return "lists of surfaces nest too deeply";
    }
    const char *fault = NULL;
    check->depth++;
    for (int i = 0; i < list->as.list.count && !fault; i++) {
        fault = lsi_surface_fault(&list->as.list.parts[i], check);
    }
    check->depth--;
    return fault;
}

static void list_surface_sweep(lsi_sweep *sweep, const ls_surface *list, double from, double to) {
    for (int i = 0; i < list->as.list.count && sweep_status(sweep) == LS_OK; i++) {
        lsi_sweep_surface(sweep, &list->as.list.parts[i], from, to);
    }
}

/* Leaving one part may leave the ball in another, so this goes round until all agree. */
static double list_surface_leave(const lsi_sweep *sweep, const ls_surface *list, double from,
                                 double to) {
    int count = list->as.list.count;
    for (int i = 0, clear = 0; clear < count; i = (i + 1) % count) {
        double time = lsi_leave_surface(sweep, &list->as.list.parts[i], from, to);
        if (!(time <= to) || !spend(sweep->budget, 1)) {
            return LSI_INFINITY;
        }
        clear = time > from ? 1 : clear + 1;
        from = time;
    }
    return from;
}

static bool list_surface_is_past(const lsi_sweep *sweep, const ls_surface *list, ls_vec3 place) {
    for (int i = 0; i < list->as.list.count; i++) {
        if (!lsi_is_past_surface(sweep, &list->as.list.parts[i], place)) {
            return false;
        }
    }
    return true;
}

static unsigned long list_surface_revision(const ls_surface *list, bool *can_change) {
    unsigned long sum = 0;
    for (int i = 0; i < list->as.list.count; i++) {
        sum += lsi_surface_revision(&list->as.list.parts[i], can_change);
    }
    return sum;
}
