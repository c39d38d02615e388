#include "windows.h"

#include "../../math/bracket.h"

void lsi_start_windows(lsi_window_scan *windows, const lsi_free_search *search, double speed,
                       double time) {
    lsi_curve_init(&windows->scan.curve, search->problem, search->curve.branch, LS_AIM_FIXED_SPEED,
                   speed);
    lsi_scan_start(&windows->scan, time);
    windows->opened = windows->scan.first_gap < 0 ? time : -1;
}

bool lsi_next_window(lsi_window_scan *windows, lsi_time_window *found) {
    const lsi_sample *root;
    while ((root = lsi_scan_next(&windows->scan, LSI_INFINITY))) {
        if (root->slope < 0 && windows->opened < 0) {
            windows->opened = root->time;
        } else if (root->slope >= 0) {
            *found =
                (lsi_time_window){windows->opened < 0 ? root->time : windows->opened, root->time};
            windows->opened = -1;
            return true;
        }
    }
    /* One that no root has closed lasted until the lifetime, a jump or a hole. */
    *found = (lsi_time_window){windows->opened, larger(windows->scan.last_below, windows->opened)};
    windows->opened = -1;
    return found->opens >= 0;
}

lsi_verdict lsi_offer_sample(lsi_free_search *search, const lsi_sample *sample) {
    ls_shot shot;
    lsi_verdict verdict = lsi_validate_free_shot(&search->curve, sample, &shot);
    search->refusal = lsi_furthest_refusal(search->refusal, verdict.status);
    if (verdict.status == LS_OK &&
        (!search->found || measure_of(search, &shot) < measure_of(search, &search->best))) {
        search->best = shot;
        search->found = true;
    }
    return verdict;
}

lsi_sample lsi_slowest_between(lsi_free_search *search, lsi_sample low, lsi_sample high) {
    lsi_curve *curve = &search->curve;
    double low_rate = needed_speed_rate(curve, &low);
    double high_rate = needed_speed_rate(curve, &high);
    bool has_dip = low_rate < 0 && high_rate > 0 && low.time < high.time;
    lsi_bracket bracket =
        has_dip ? bracket_of(low.time, low_rate, high.time, high_rate) : (lsi_bracket){0};
    while (bracket_width(&bracket) > by_physics(search, 1e-13, 1e-7) * high.time &&
           !must_stop(search->problem)) {
        /* Ends that are orders apart are first brought together, by their geometric mean. */
        double time = high.time > 4 * low.time
                          ? bracket_inside(&bracket, sqrt(low.time * high.time))
                          : bracket_next(&bracket);
        if (isnan(time)) {
            break;
        }
        lsi_sample sample;
        lsi_curve_at(curve, time, time - low.time < high.time - time ? &low : &high, &sample);
        if (isnan(sample.gap)) {
            break;
        }
        double rate = needed_speed_rate(curve, &sample);
        if (fabs(rate) * time <= by_physics(search, 1e-12, 1e-5) * speed_of(search, &sample)) {
            return sample;
        }
        *(bracket_narrow(&bracket, time, rate) ? &low : &high) = sample;
    }
    return speed_of(search, &low) <= speed_of(search, &high) ? low : high;
}
