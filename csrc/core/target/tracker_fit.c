#include "tracker_fit.h"

/* Below this share of its terms, a determinant is mostly rounding. */
#define WELL_POSED 1e-9

void lsi_fit_add(lsi_fit *fit, double gap, ls_vec3 moved, double memory) {
    double *times = fit->times;
    ls_vec3 *places = fit->places;
    if (gap == 0) {
        places[0] = add(places[0], moved);
    }
    for (int k = 0; k < 3; k++) {
        places[k] = add_scaled(places[k], moved, -times[k]);
    }

    /* Moves the origin of time by the binomial theorem, in Horner's form. */
    for (int lowest = 1; lowest < 5; lowest++) {
        for (int k = 4; k >= lowest; k--) {
            times[k] -= gap * times[k - 1];
        }
    }
    places[2] = add_scaled(places[2], places[1], -gap);
    places[1] = add_scaled(places[1], places[0], -gap);
    places[2] = add_scaled(places[2], places[1], -gap);

    /* Like exp(-gap / memory) for a short gap, but a long one does not wipe out the past. */
    double kept = square(memory / (memory + gap / 2));
    for (int k = 0; k < 5; k++) {
        times[k] *= kept;
    }
    for (int k = 0; k < 3; k++) {
        places[k] = scaled(places[k], kept);
    }
    times[0] += gap > 0 ? 1 : 0;
}

double lsi_fit_time_spread(const lsi_fit *fit) {
    return fit->times[2] - square(fit->times[1]) / fit->times[0];
}

/* The normal equations, with the constant term eliminated. */
ls_body lsi_fit_solve(const lsi_fit *fit, int degree) {
    const double *times = fit->times;
    const ls_vec3 *places = fit->places;
    ls_vec3 mean = scaled(places[0], 1 / times[0]);
    double spread = lsi_fit_time_spread(fit);
    if (degree == 0 || !(spread > WELL_POSED * times[2])) {
        return (ls_body){.position = mean};
    }
    double mean_time = times[1] / times[0];
    double mean_square = times[2] / times[0];
    ls_vec3 velocity = scaled(add_scaled(places[1], mean, -times[1]), 1 / spread);
    ls_vec3 bend = zero_vector();
    if (degree == 2) {
        double skew = times[3] - mean_time * times[2];
        double unexplained = times[4] - mean_square * times[2] - square(skew) / spread;
        if (unexplained > WELL_POSED * times[4]) {
            bend = add_scaled(add_scaled(places[2], mean, -times[2]), velocity, -skew);
            bend = scaled(bend, 1 / unexplained);
            velocity = add_scaled(velocity, bend, -skew / spread);
        }
    }
    ls_vec3 position = add_scaled(add_scaled(mean, velocity, -mean_time), bend, -mean_square);
    return (ls_body){position, velocity, scaled(bend, 2)};
}
