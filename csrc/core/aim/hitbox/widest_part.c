/* Lines across the window are sampled. Between two refusals that differ there may be an allowed
 * sliver, which bisection looks for. An allowed spot is moved to the middle of its chord along each
 * axis in turn, and the shorter chord is the width of its part. */
#include "widest_part.h"

#define SLIVER_SPLITS 4

/* Bisections of a chord's ends: while parts are compared, and for the one that wins. */
#define ROUGH_SPLITS 4
#define FINE_SPLITS 8

/* With two axes, lines are this many cells apart. */
#define LINE_SPACING 2

/* A chord's middle may be in a shadow that fell between samples. It is then cut there. */
#define MOST_CUTS 4

/* With two axes, the winner is centred this many times, along each in turn. */
#define CENTRING_ROUNDS 4

typedef struct open_part {
    lsi_spot spot;
    ls_shot shot;
    double chord[2];
} open_part;

typedef struct part_search {
    const lsi_window *area;
    int axes;
    open_part best; /* its first chord is negative if there is none */
    ls_status refusal;
} part_search;

static lsi_spot moved_to(lsi_spot spot, int axis, double place) {
    spot.at[axis] = place;
    return spot;
}

static lsi_verdict judge_spot(part_search *search, lsi_spot spot, ls_shot *shot) {
    if (must_stop(search->area->problem)) {
        return (lsi_verdict){.status = LS_OUT_OF_RANGE};
    }
    lsi_verdict verdict = search->area->judge(search->area->context, spot, shot);
    search->refusal = lsi_furthest_refusal(search->refusal, verdict.status);
    return verdict;
}

static bool is_allowed(part_search *search, lsi_spot spot) {
    ls_shot shot;
    return judge_spot(search, spot, &shot).status == LS_OK;
}

/* The last allowed place on the way from an allowed spot to `bound`. */
static double chord_end(part_search *search, lsi_spot spot, int axis, double bound, int splits) {
    double cell = search->area->half[axis] / search->area->cells;
    double inside = spot.at[axis], outside = inside;
    do {
        inside = outside;
        outside = fabs(bound - inside) > cell ? inside + copysign(cell, bound - inside) : bound;
    } while (inside != bound && is_allowed(search, moved_to(spot, axis, outside)));
    for (int i = 0; i < splits && inside != outside; i++) {
        double middle = (inside + outside) / 2;
        *(is_allowed(search, moved_to(spot, axis, middle)) ? &inside : &outside) = middle;
    }
    return inside;
}

/* Returns the chord's upper end. */
static double centre_along(part_search *search, open_part *found, int axis, int splits) {
    double half = search->area->half[axis];
    double low = chord_end(search, found->spot, axis, -half, splits);
    double high = chord_end(search, found->spot, axis, half, splits);
    found->chord[axis] = 0;
    for (int cut = 0; cut < MOST_CUTS; cut++) {
        lsi_spot middle = moved_to(found->spot, axis, (low + high) / 2);
        ls_shot shot;
        if (judge_spot(search, middle, &shot).status == LS_OK) {
            found->spot = middle;
            found->shot = shot;
            found->chord[axis] = high - low;
            break;
        }
        *(middle.at[axis] < found->spot.at[axis] ? &low : &high) =
            chord_end(search, found->spot, axis, middle.at[axis], splits);
    }
    return high;
}

static double width_of(const part_search *search, const open_part *found) {
    return search->axes == 1 ? found->chord[0] : smaller(found->chord[0], found->chord[1]);
}

/* Measures the part that an allowed spot is in. Returns where the line leaves it. */
static double measure_part(part_search *search, open_part found, int axis) {
    double end = centre_along(search, &found, axis, ROUGH_SPLITS);
    double best = width_of(search, &search->best);
    if (found.chord[axis] > best) {
        if (search->axes == 2) {
            centre_along(search, &found, 1 - axis, ROUGH_SPLITS);
        }
        search->best = width_of(search, &found) > best ? found : search->best;
    }
    return end;
}

typedef struct refused_spot {
    lsi_spot spot;
    lsi_verdict verdict;
} refused_spot;

static void seek_sliver(part_search *search, refused_spot low, refused_spot high, int axis,
                        int splits) {
    if (splits == 0 || !verdicts_differ(low.verdict, high.verdict)) {
        return;
    }
    open_part found = {.spot =
                           moved_to(low.spot, axis, (low.spot.at[axis] + high.spot.at[axis]) / 2)};
    refused_spot middle = {found.spot, judge_spot(search, found.spot, &found.shot)};
    if (middle.verdict.status == LS_OK) {
        measure_part(search, found, axis);
        return;
    }
    seek_sliver(search, low, middle, axis, splits - 1);
    seek_sliver(search, middle, high, axis, splits - 1);
}

static void scan_line(part_search *search, lsi_spot through, int axis) {
    const lsi_window *area = search->area;
    refused_spot last = {.verdict.status = LS_OK};
    double measured = -LSI_INFINITY;
    for (int i = -area->cells; i <= area->cells; i++) {
        open_part found = {.spot = moved_to(through, axis, area->half[axis] * i / area->cells)};
        if (found.spot.at[axis] <= measured) {
            continue;
        }
        refused_spot here = {found.spot, judge_spot(search, found.spot, &found.shot)};
        if (here.verdict.status == LS_OK) {
            measured = measure_part(search, found, axis);
        } else if (last.verdict.status != LS_OK) {
            seek_sliver(search, last, here, axis, SLIVER_SPLITS);
        }
        last = here;
    }
}

/* From the middle line outward, so that the middle wins a tie. */
static void scan_lines(part_search *search, int axis) {
    const lsi_window *area = search->area;
    lsi_spot zero = {{0, 0}};
    scan_line(search, zero, axis);
    for (int i = LINE_SPACING; search->axes == 2 && i < area->cells; i += LINE_SPACING) {
        double aside = area->half[1 - axis] * i / area->cells;
        scan_line(search, moved_to(zero, 1 - axis, aside), axis);
        scan_line(search, moved_to(zero, 1 - axis, -aside), axis);
    }
}

ls_status lsi_widest_part(const lsi_window *area, ls_shot *shot) {
    part_search search = {area, area->half[1] > 0 ? 2 : 1, {.chord = {-1, -1}}, LS_OUT_OF_RANGE};
    for (int axis = 0; axis < search.axes; axis++) {
        scan_lines(&search, axis);
    }
    if (search.best.chord[0] < 0) {
        return search.refusal;
    }
    for (int round = 0; round < (search.axes == 1 ? 1 : CENTRING_ROUNDS); round++) {
        centre_along(&search, &search.best, round % search.axes, FINE_SPLITS);
    }
    *shot = search.best.shot;
    return LS_OK;
}
