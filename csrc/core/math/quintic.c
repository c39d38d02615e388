#include "quintic.h"

#include "bracket.h"

lsi_quintic lsi_quintic_along(const ls_vec3 *terms, ls_vec3 axis, double from, double to) {
    lsi_quintic curve;
    for (int power = 0; power <= LSI_QUINTIC_DEGREE; power++) {
        curve.terms[power] = dot(terms[power], axis);
    }
    for (int done = 0; done < LSI_QUINTIC_DEGREE && from != 0; done++) {
        for (int power = LSI_QUINTIC_DEGREE - 1; power >= done; power--) {
            curve.terms[power] += curve.terms[power + 1] * from;
        }
    }
    double scale = 1;
    for (int power = 1; power <= LSI_QUINTIC_DEGREE; power++) {
        scale *= to - from;
        curve.terms[power] *= scale;
    }
    return curve;
}

/* The change from powers to Bernstein's basis: term k counts C(i, k) / C(5, k) times in value i. */
void lsi_quintic_controls(const lsi_quintic *curve, double *values) {
    const double *t = curve->terms;
    values[0] = t[0];
    values[1] = t[0] + 0.2 * t[1];
    values[2] = t[0] + (0.4 * t[1] + 0.1 * t[2]);
    values[3] = t[0] + (0.6 * t[1] + 0.3 * t[2] + 0.1 * t[3]);
    values[4] = t[0] + (0.8 * t[1] + 0.6 * t[2] + 0.4 * t[3] + 0.2 * t[4]);
    values[5] = t[0] + (t[1] + t[2] + t[3] + t[4] + t[5]);
}

/* Newton's method in a bracket. The tolerance is relative, since a flight leaves a surface's skin
 * at a share as small as 1e-40. */
double lsi_quintic_root(const lsi_quintic *curve, double low, double high) {
    lsi_bracket bracket =
        bracket_of(low, quintic_at(curve, low).value, high, quintic_at(curve, high).value);
    double share = bracket_next(&bracket);
    while (!isnan(share)) {
        lsi_tangent here = quintic_at(curve, share);
        bracket_narrow(&bracket, share, here.value);
        double newton = share - here.value / here.slope;
        if (fabs(newton - share) <= 4 * DBL_EPSILON * share) {
            return clamped(newton, bracket.low, bracket.high);
        }
        share = newton > bracket.low && newton < bracket.high ? newton : bracket_next(&bracket);
    }
    return bracket.high;
}

/* They are the roots of its derivative, which is monotonic between turns of its own. */
int lsi_quintic_turns(const lsi_quintic *curve, double *turns) {
    lsi_quintic slope = {{0}};
    double rest = 0;
    for (int power = 1; power <= LSI_QUINTIC_DEGREE; power++) {
        slope.terms[power - 1] = power * curve->terms[power];
        rest += power > 1 ? fabs(slope.terms[power - 1]) : 0;
    }
    if (!(rest > fabs(slope.terms[0]))) {
        return 0;
    }
    double stops[LSI_QUINTIC_DEGREE];
    int stop_count = lsi_quintic_turns(&slope, stops);
    stops[stop_count++] = 1;
    int count = 0;
    double low = 0;
    double before = slope.terms[0];
    for (int i = 0; i < stop_count; i++) {
        double after = quintic_at(&slope, stops[i]).value;
        if ((before > 0 && after <= 0) || (before < 0 && after >= 0)) {
            turns[count++] = lsi_quintic_root(&slope, low, stops[i]);
        }
        low = stops[i];
        before = after;
    }
    return count;
}
