/* What the searches for a free speed share. The roots for one speed bound the windows of time in
 * which that speed is enough, and each search looks inside those. */
#ifndef LSI_WINDOWS_H
#define LSI_WINDOWS_H

#include "../curve/scan.h"
#include "../problem/validate_shot.h"

typedef struct lsi_free_search {
    lsi_problem *problem;
    lsi_curve curve; /* flown at whatever speed is needed */
    bool wants_slowest;
    double rival;    /* a speed or time, from another pose, beyond which nothing is of use */
    bool has_window; /* at some speed that was tried */
    bool found;
    ls_shot best;
    ls_status refusal;
} lsi_free_search;

typedef struct lsi_time_window {
    double opens, closes;
} lsi_time_window;

typedef struct lsi_window_scan {
    lsi_scan scan;
    double opened; /* negative while the speed is not enough */
} lsi_window_scan;

/* The windows of `speed`, from `time` on, in order. */
void lsi_start_windows(lsi_window_scan *windows, const lsi_free_search *search, double speed,
                       double time);
bool lsi_next_window(lsi_window_scan *windows, lsi_time_window *found);

/* Judges the shot, and keeps it if it is the best yet. */
lsi_verdict lsi_offer_sample(lsi_free_search *search, const lsi_sample *sample);

/* A local minimum of the speed between two samples: a root of its rate, or a corner. */
lsi_sample lsi_slowest_between(lsi_free_search *search, lsi_sample low, lsi_sample high);

/* One of two tolerances: flights in air are known less well. */
LSI_INLINE double by_physics(const lsi_free_search *search, double exact, double in_air) {
    return has_closed_form(search->problem->projectile) ? exact : in_air;
}

LSI_INLINE double speed_of(const lsi_free_search *search, const lsi_sample *sample) {
    return isnan(sample->gap) ? LSI_INFINITY : needed_speed(&search->curve, sample);
}

LSI_INLINE double measure_of(const lsi_free_search *search, const ls_shot *shot) {
    return search->wants_slowest ? shot->speed : shot->time;
}

/* A window that is open from the start has its target inside a turret's barrel. */
LSI_INLINE double first_time_in(lsi_time_window span) {
    return span.opens > 0 ? span.opens : 1e-6 * span.closes;
}

#endif
