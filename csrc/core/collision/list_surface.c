/* A list of surfaces. */
#include "surface_kind.h"

ls_surface ls_surface_list(const ls_surface *parts, int count) {
    return (ls_surface){.kind = LS_SURFACE_LIST, .as.list = {parts, count}};
}

static const char *list_surface_fault(const ls_surface *list, lsi_surface_check *check) {
    if (!(list->as.list.count == 0 || (list->as.list.count > 0 && list->as.list.parts))) {
        return "a list's parts are missing";
    }
    const char *fault = lsi_depth_fault(check, 1);
    check->depth++;
    for (int i = 0; i < list->as.list.count && !fault; i++) {
        fault = lsi_surface_fault(&list->as.list.parts[i], check);
    }
    check->depth--;
    return fault;
}

static bool list_surface_extent(const ls_surface *list, lsi_extent *extent) {
    *extent = (lsi_extent){empty_bounds(), LSI_INFINITY};
    for (int i = 0; i < list->as.list.count; i++) {
        const ls_surface *part = &list->as.list.parts[i];
        lsi_extent own;
        if (!surface_row(part)->extent(part, &own)) {
            return false;
        }
        *extent =
            (lsi_extent){joined(extent->bounds, own.bounds), smaller(extent->grain, own.grain)};
    }
    return true;
}

static void list_surface_survey(lsi_survey *survey, const ls_surface *list) {
    for (int i = 0; i < list->as.list.count && survey_goes_on(survey, 1); i++) {
        lsi_survey_surface(survey, &list->as.list.parts[i]);
    }
}

static void list_surface_sweep(lsi_sweep *sweep, const ls_surface *list, double from, double to) {
    for (int i = 0; i < list->as.list.count && sweep_status(sweep) == LS_OK; i++) {
        lsi_sweep_part(sweep, &list->as.list.parts[i], from, to);
    }
}

/* Leaving one part may leave the ball in another, so this goes round until all agree. */
static double list_surface_leave(lsi_sweep *sweep, const ls_surface *list, double from, double to) {
    int count = list->as.list.count;
    for (int i = 0, clear = 0; clear < count; i = (i + 1) % count) {
        const ls_surface *part = &list->as.list.parts[i];
        double time = surface_row(part)->leave(sweep, part, from, to);
        if (!(time <= to) || !spend(sweep_budget(sweep), 1)) {
            return LSI_INFINITY;
        }
        clear = time > from ? 1 : clear + 1;
        from = time;
    }
    return from;
}

static double list_surface_bottom(const lsi_view *view, const ls_surface *list, ls_vec3 up) {
    double bottom = LSI_INFINITY;
    for (int i = 0; i < list->as.list.count; i++) {
        const ls_surface *part = &list->as.list.parts[i];
        bottom = smaller(bottom, surface_row(part)->bottom(view, part, up));
    }
    return bottom;
}

static unsigned long list_surface_revision(const ls_surface *list, bool *can_change) {
    unsigned long sum = 0;
    for (int i = 0; i < list->as.list.count; i++) {
        sum += surface_revision(&list->as.list.parts[i], can_change);
    }
    return sum;
}
