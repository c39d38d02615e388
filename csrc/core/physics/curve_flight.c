/* Between two corners the deceleration is a polynomial in the airspeed, so a flight's Taylor series
 * follows by recurrence, with one square root where a Runge-Kutta step takes six. The airspeed's
 * own series says when the next corner comes. */
#include "curve_flight.h"

#include "../math/dormand_prince.h"
#include "../math/quadratic.h"
#include "drag_curve.h"

#define SERIES_TICKS 3

/* Shares of the airspeed: within which a corner has been passed; which one step may change it by;
 * and, of the first airspeed, below which the air is calm. */
#define PASSED_CORNER 3e-5
#define LONGEST_SERIES 0.3
#define CALM_SHARE 0.05

/* Of the airspeed, that one chord of a sketched curve spans. */
#define CHORD_SHARE 0.14
#define GAUSS_NODE 0.2113 /* (1 - 1 / sqrt(3)) / 2 */

/* A corner is looked for this many steps ahead, since its first estimate may be late. */
#define CORNER_LOOKAHEAD 1.2

/* The share by which passing a corner early may change the drag. */
#define GENTLE_CORNER 1e-3

/* The coefficients of each power of the time. */
typedef struct air_series {
    ls_vec3 airflow[6];
    double airspeed[5];
    double rate[5]; /* drag * airspeed: the share of the airflow that is lost in a second */
} air_series;

/* From the first term of the airflow and of the airspeed. */
LSI_INLINE void expand(air_series *series, lsi_drag_stretch drag, ls_vec3 pull) {
    ls_vec3 *w = series->airflow;
    double *u = series->airspeed, *r = series->rate;
    double half_inverse = 0.5 / u[0];
    r[0] = (drag.base + drag.slope * u[0]) * u[0];
    w[1] = add_scaled(pull, w[0], -r[0]);

    double squared = 2 * dot(w[0], w[1]);
    u[1] = squared * half_inverse;
    r[1] = drag.base * u[1] + drag.slope * squared;
    w[2] = scaled(add_scaled(scaled(w[1], r[0]), w[0], r[1]), -1.0 / 2);

    squared = 2 * dot(w[0], w[2]) + dot(w[1], w[1]);
    u[2] = (squared - u[1] * u[1]) * half_inverse;
    r[2] = drag.base * u[2] + drag.slope * squared;
    ls_vec3 lost = add_scaled(scaled(w[2], r[0]), w[1], r[1]);
    w[3] = scaled(add_scaled(lost, w[0], r[2]), -1.0 / 3);

    squared = 2 * (dot(w[0], w[3]) + dot(w[1], w[2]));
    u[3] = (squared - 2 * u[1] * u[2]) * half_inverse;
    r[3] = drag.base * u[3] + drag.slope * squared;
    lost = add_scaled(add_scaled(scaled(w[3], r[0]), w[2], r[1]), w[1], r[2]);
    w[4] = scaled(add_scaled(lost, w[0], r[3]), -1.0 / 4);

    squared = 2 * (dot(w[0], w[4]) + dot(w[1], w[3])) + dot(w[2], w[2]);
    u[4] = (squared - 2 * u[1] * u[3] - u[2] * u[2]) * half_inverse;
    r[4] = drag.base * u[4] + drag.slope * squared;
    lost = add_scaled(add_scaled(scaled(w[4], r[0]), w[3], r[1]), w[2], r[2]);
    w[5] = scaled(add_scaled(add_scaled(lost, w[1], r[3]), w[0], r[4]), -1.0 / 5);
}

/* Cuts `step` to where the airspeed passes `corner`, going down if `sign` is 1 and up if it is -1:
 * a parabola's root, and one step of Newton's method for the rest of the series. */
LSI_INLINE double until_corner(const double *u, double corner, double sign, double step) {
    double time = falling_root(sign * (u[0] - corner), sign * u[1], sign * u[2]);
    if (!(time > 0 && time < CORNER_LOOKAHEAD * step)) {
        return step;
    }
    double rest = time * square(time) * (u[3] + time * u[4]);
    double change = rest / (u[1] + time * (2 * u[2] + 3 * time * u[3]));
    return smaller(time - clamped(change, -time / 4, time / 4), step);
}

LSI_INLINE double step_of_series(const air_series *series, lsi_drag_stretch drag, double tolerance,
                                 double longest) {
    const double *u = series->airspeed;
    const ls_vec3 *w = series->airflow;
    double pace = largest_component(w[1]) / u[0];
    double step = smaller(LONGEST_SERIES / pace, longest);
    step = until_corner(u, drag.slowest, 1, step);
    if (u[1] + 2 * step * u[2] > 0 || u[1] > 0) {
        step = until_corner(u, drag.fastest, -1, step);
    }
    /* The last term stands for the error, or what the one before implies of it: it may happen to
     * vanish. */
    double last =
        larger(largest_component(w[5]), largest_component(w[4]) * pace) / (4 * tolerance * u[0]);
    double error;
    while ((error = last * square(square(step)) * step) > 1) {
        step *= step_factor(error);
    }
    return step;
}

/* Moves `drag` to the stretch that the flight is going into. False at a jump in the curve. */
LSI_INLINE bool enter_stretch(const ls_projectile *projectile, ls_vec3 airflow, double airspeed,
                              lsi_drag_stretch *drag) {
    const ls_drag_curve *curve = &projectile->def.drag_curve;
    double here = drag_along(curve, drag, airspeed);
    double gaining = dot(projectile->pull, airflow) - here * airspeed * square(airspeed);
    drag_along(curve, drag, airspeed * (1 + copysign(PASSED_CORNER, gaining)));
    return fabs(drag->base + drag->slope * airspeed - here) <= GENTLE_CORNER * here;
}

/* The line through the curve at the two Gauss-Legendre points of the speeds that come next, which
 * has nearly the curve's mean over them. */
static lsi_drag_stretch chord_below(const ls_drag_curve *curve, double airspeed) {
    double width = CHORD_SHARE * airspeed;
    double fast = airspeed - GAUSS_NODE * width, slow = airspeed - (1 - GAUSS_NODE) * width;
    double drag = ls_drag_curve_at(curve, fast);
    double slope = (drag - ls_drag_curve_at(curve, slow)) / (fast - slow);
    return (lsi_drag_stretch){airspeed - width, airspeed + width, drag - slope * fast, slope, 0};
}

void lsi_follow_drag_curve(const ls_projectile *projectile, lsi_stepper *stepper, double time,
                           double tolerance, lsi_budget *budget) {
    const ls_drag_curve *curve = &projectile->def.drag_curve;
    ls_vec3 wind = projectile->def.wind, airflow = sub(stepper->velocity, wind);
    ls_vec3 offset = stepper->offset;
    double now = stepper->time, airspeed = length(airflow), calm = CALM_SHARE * airspeed;
    lsi_drag_stretch drag = lsi_drag_stretch_at(curve, airspeed);
    while (now < time && airspeed > calm && spend(budget, SERIES_TICKS)) {
        if (tolerance >= LSI_SKETCHED_CURVE) {
            drag = chord_below(curve, airspeed);
        } else if (!enter_stretch(projectile, airflow, airspeed, &drag)) {
            break;
        }
        air_series series;
        series.airflow[0] = airflow;
        series.airspeed[0] = airspeed;
        expand(&series, drag, projectile->pull);
        double step = step_of_series(&series, drag, tolerance, time - now);
        if (!(now + step > now)) {
            break;
        }
        const ls_vec3 *w = series.airflow;
        ls_vec3 mean = add_scaled(w[4], w[5], step * (5.0 / 6));
        mean = add_scaled(w[2], add_scaled(w[3], mean, step * (4.0 / 5)), step * (3.0 / 4));
        mean = add_scaled(w[0], add_scaled(w[1], mean, step * (2.0 / 3)), step / 2);
        offset = add_scaled(offset, add(mean, wind), step);
        airflow = add_scaled(w[3], add_scaled(w[4], w[5], step), step);
        airflow = add_scaled(w[0], add_scaled(w[1], add_scaled(w[2], airflow, step), step), step);
        airspeed = length(airflow);
        now = step == time - now ? time : now + step;
    }
    stepper->time = now;
    stepper->offset = offset;
    stepper->velocity = add(airflow, wind);
}
