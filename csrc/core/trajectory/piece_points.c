/* Linear flight obeys a linear recurrence, so one point leads to the next by a few products, which
 * cost much less than the closed form's exponential. */
#include "piece_points.h"

/* The closed form is taken afresh at each multiple of this, so rounding cannot pile up. */
#define RUN 64

/* Fewer points than this do not pay for their strides. */
#define FEWEST 4

/* What some time does to a slope and a position, for each unit of slope and of pull. */
typedef struct stride {
    double slope_kept, slope_gained;
    double coast, fall;
} stride;

static stride stride_over(const ls_projectile *projectile, double time) {
    lsi_linear start = linear_at_start(projectile);
    lsi_linear end = lsi_linear_at(projectile, time);
    double kept = end.coast_rate / start.coast_rate;
    double coast = end.coast / start.coast_rate;
    return (stride){kept, end.fall_rate - kept * start.fall_rate, coast,
                    end.fall - coast * start.fall_rate};
}

LSI_INLINE lsi_linear after_stride(lsi_linear linear, const stride *by) {
    return (lsi_linear){linear.coast + linear.coast_rate * by->coast,
                        linear.fall + (linear.fall_rate * by->coast + by->fall),
                        linear.coast_rate * by->slope_kept,
                        linear.fall_rate * by->slope_kept + by->slope_gained};
}

/* The position when the flight has gone straight on for `late`. */
LSI_INLINE ls_vec3 place(const lsi_piece *piece, lsi_linear linear, double late) {
    ls_vec3 coasted = scaled(piece->terms[1], linear.coast + late * linear.coast_rate);
    double fall = linear.fall + late * linear.fall_rate;
    return add(piece->origin, add_scaled(coasted, piece->projectile->pull, fall));
}

static void smooth_points(const lsi_piece *piece, double interval, double first, int count,
                          ls_vec3 *points) {
    stride by = stride_over(piece->projectile, interval);
    lsi_linear linear = lsi_linear_at(piece->projectile, interval * first - piece->epoch);
    for (int i = 0; i < count; i++) {
        points[i] = place(piece, linear, 0);
        linear = after_stride(linear, &by);
    }
}

/* The closed form is kept at a whole step, and the point is `late` into that step. */
static void stepped_points(const lsi_piece *piece, double interval, double first, int count,
                           ls_vec3 *points) {
    const ls_projectile *projectile = piece->projectile;
    double step = step_of(projectile);
    double span = whole_steps(projectile, interval) * step;
    stride by = stride_over(projectile, span);
    stride by_one = stride_over(projectile, step);
    double time = interval * first - piece->epoch;
    double start = whole_steps(projectile, time) * step;
    lsi_linear linear = lsi_linear_at(projectile, start);
    double late = time - start;
    for (int i = 0; i < count; i++) {
        points[i] = place(piece, linear, late);
        linear = after_stride(linear, &by);
        late += interval - span;
        if (late >= step) {
            linear = after_stride(linear, &by_one);
            late -= step;
        }
    }
}

/* Strides divide by the share of a launch that the first step keeps. */
static bool can_stride(const lsi_piece *piece) {
    return piece->form == LSI_LINEAR && linear_at_start(piece->projectile).coast_rate > 0.5;
}

int lsi_piece_points(lsi_piece *piece, double interval, double first, int most, ls_vec3 *points) {
    if (can_stride(piece)) {
        most = (int)smaller(most, RUN * (floor(first / RUN) + 1) - first);
    }
    int count = interval * (first + most - 1) < piece->ends ? most : 1;
    while (count < most && interval * (first + count) < piece->ends) {
        count++;
    }
    if (count < FEWEST || !can_stride(piece)) {
        for (int i = 0; i < count; i++) {
            double time = interval * (first + i) - piece->epoch;
            points[i] = add(piece->origin, piece_state(piece, time).position);
        }
    } else if (is_stepped(piece->projectile)) {
        stepped_points(piece, interval, first, count, points);
    } else {
        smooth_points(piece, interval, first, count, points);
    }
    return count;
}
