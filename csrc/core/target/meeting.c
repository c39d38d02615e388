/* Seen from the target, the hitbox stands still and the shot takes some curved path. Stretches of
 * that path are fitted with parabolas, which are swept like any piece of flight. A stretch that
 * stays outside the hitbox's radius is dropped, and one that fits badly is split. */
#include "meeting.h"

#include "../collision/first_contact.h"
#include "../physics/straight.h"
#include "../trajectory/leg.h"
#include "target_kind.h"

/* How well a parabola must fit, as a share of the way flown. */
#define FIT_TOLERANCE 1e-10

/* The misfit is only measured at two times, so it is taken to be this many times as large. */
#define MISFIT_SAFETY 4

/* Enough to pin down a jump in a target function. */
#define MOST_SPLITS 48

#define FIT_TICKS 6

/* start + slope * t + bend * t^2, for t from 0 to the span. */
typedef struct parabola {
    ls_vec3 start, slope, bend;
    double span;
    double misfit, tolerance;
} parabola;

static ls_vec3 parabola_at(const parabola *fit, double time) {
    return add_scaled(fit->start, add_scaled(fit->slope, fit->bend, time), time);
}

static ls_state seen_from_target(lsi_meeting *meeting, lsi_piece *piece, double time) {
    double now = larger(meeting->delay + (piece->epoch + time), 0);
    ls_state target = lsi_target_state(meeting->target, now, piece->origin, meeting->budget);
    ls_state shot = piece_state(piece, time);
    meeting->failed |= isnan(target.position.x);
    return (ls_state){sub(shot.position, target.position), sub(shot.velocity, target.velocity)};
}

static parabola fit_stretch(lsi_meeting *meeting, lsi_piece *piece, double from, double to) {
    ls_state first = seen_from_target(meeting, piece, from);
    parabola fit = {.start = first.position, .span = to - from};
    const ls_body *body = target_body(meeting->target);
    if (body && piece->form == LSI_PARABOLA) {
        fit.slope = first.velocity;
        fit.bend = add_scaled(piece->terms[2], body->acceleration, -0.5);
        return fit;
    }
    ls_vec3 moved[4];
    for (int i = 0; i < 4; i++) {
        double time = i == 3 ? to : from + fit.span * (i + 1) / 4;
        moved[i] = sub(seen_from_target(meeting, piece, time).position, fit.start);
    }
    ls_vec3 slope = sub(scaled(moved[1], 4), moved[3]), bend = sub(moved[3], slope);
    fit.misfit = larger(distance(moved[0], scaled(add_scaled(slope, bend, 0.25), 0.25)),
                        distance(moved[2], scaled(add_scaled(slope, bend, 0.75), 0.75)));
    fit.slope = scaled(slope, 1 / fit.span);
    fit.bend = scaled(scaled(bend, 1 / fit.span), 1 / fit.span);
    double flown = largest_component(piece_state(piece, from).position);
    fit.tolerance = FIT_TOLERANCE * (flown + meeting->hitbox->radius) + 4 * piece->place_skin +
                    meeting->hitbox->blur;
    return fit;
}

static bool stays_outside(const parabola *fit, double radius) {
    ls_vec3 chord = sub(parabola_at(fit, fit->span), fit->start);
    double by_chord = length(offset_from_segment(scaled(fit->start, -1), chord));
    double sag = length(fit->bend) * square(fit->span) / 4;
    double rounding = LSI_TRAVEL_SKIN * (largest_component(fit->start) + largest_component(chord));
    return by_chord > radius + sag + MISFIT_SAFETY * fit->misfit + rounding;
}

static bool sweep_parabola(lsi_meeting *meeting, const parabola *fit, double from) {
    ls_projectile straight = straight_projectile(zero_vector());
    lsi_leg leg;
    leg_start(&leg, (lsi_launch){.state = {fit->start, fit->slope}});
    lsi_piece piece;
    lsi_leg_coast(&straight, &leg, &piece);
    piece.terms[2] = fit->bend;
    piece.to = piece.end = piece.ends = fit->span;
    lsi_sweep sweep;
    lsi_sweep_start(&sweep, &straight, leg.start, meeting->hitbox->shape, meeting->budget);
    sweep.piece = &piece;
    sweep.starts_flat = sweep.starts_flat && fit->start.z == 0;
    lsi_sweep_surface(&sweep, meeting->hitbox->surface, 0, fit->span);
    if (!(sweep.touch.time <= fit->span)) {
        return false;
    }
    meeting->time = from + sweep.touch.time;
    meeting->normal = sweep.touch.normal;
    return true;
}

/* The corner between an engine's steps that is nearest to the middle of a stretch, or NaN. */
static double middle_corner(const lsi_piece *piece, double from, double to) {
    if (!has_corners(piece)) {
        return (double)NAN;
    }
    double step = step_of(piece->projectile);
    double corner = floor((from + to) / (2 * step) + 0.5) * step;
    return corner > from && corner < to ? corner : (double)NAN;
}

/* How far an engine's straight steps may be from the curve through their corners. */
static double zigzag_of(lsi_piece *piece, double time) {
    double speed = length(piece_state(piece, time).velocity);
    double acceleration = 2 * length(piece->projectile->pull) + piece->damping * speed;
    return acceleration * square(step_of(piece->projectile)) / 8;
}

static bool meet_in_stretch(lsi_meeting *meeting, lsi_piece *piece, double from, double to,
                            int splits) {
    if (!(to > from) || meeting->failed || !spend(meeting->budget, FIT_TICKS)) {
        return false;
    }
    parabola fit = fit_stretch(meeting, piece, from, to);
    double middle = middle_corner(piece, from, to);
    if (isnan(middle)) {
        middle = from + fit.span / 2;
    } else {
        fit.misfit += zigzag_of(piece, from);
    }
    if (!isfinite(fit.misfit + length(fit.bend)) || stays_outside(&fit, meeting->hitbox->radius)) {
        return false;
    }
    if (fit.misfit <= fit.tolerance || splits == MOST_SPLITS || !(middle > from && middle < to)) {
        return sweep_parabola(meeting, &fit, from);
    }
    return meet_in_stretch(meeting, piece, from, middle, splits + 1) ||
           meet_in_stretch(meeting, piece, middle, to, splits + 1);
}

bool lsi_meet_hitbox(lsi_meeting *meeting, lsi_piece *piece, double from, double to) {
    double lag = meeting->delay + piece->epoch;
    while (from < to && !meeting->failed && !is_spent(meeting->budget)) {
        double smooth = lsi_target_smooth_until(meeting->target, larger(lag + from, 0),
                                                meeting->resolution, meeting->budget);
        double until = smaller(larger(smooth - lag, from * (1 + 4 * DBL_EPSILON) + DBL_MIN), to);
        if (meet_in_stretch(meeting, piece, from, until, 0)) {
            return true;
        }
        from = until;
    }
    return false;
}
