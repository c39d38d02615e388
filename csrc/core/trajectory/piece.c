#include "piece.h"

#include "../math/quintic.h"

/* A time this near a whole step, as a share of one, is that step: games add up their clocks. */
#define WHOLE_STEP_BLUR 1e-9

void lsi_piece_learn(lsi_piece *piece, double time) {
    const ls_projectile *projectile = piece->projectile;
    double until = time;
    if (is_stepped(projectile)) {
        double steps = whole_steps(projectile, time);
        until = (steps + 1) * step_of(projectile) * (1 - 16 * DBL_EPSILON);
        time = steps * step_of(projectile);
    }
    piece->known = lsi_linear_at(projectile, time);
    piece->known_at = time;
    piece->known_until = until;
}

static double quintic_furthest(const lsi_piece *piece, ls_vec3 axis, double from, double to) {
    lsi_quintic curve = lsi_quintic_along(piece->terms, axis, from, to);
    curve.terms[0] = 0;
    double stops[LSI_QUINTIC_DEGREE];
    int count = lsi_quintic_turns(&curve, stops);
    stops[count++] = 1;
    double best = 0;
    double furthest = 0;
    for (int i = 0; i < count; i++) {
        double value = quintic_at(&curve, stops[i]).value;
        if (value > furthest) {
            furthest = value;
            best = stops[i];
        }
    }
    return at_share(from, to, best);
}

double lsi_piece_furthest(lsi_piece *piece, ls_vec3 axis, double from, double to) {
    if (piece->form == LSI_QUINTIC) {
        return quintic_furthest(piece, axis, from, to);
    }
    ls_state first = piece_state(piece, from);
    if (!(dot(first.velocity, axis) > 0)) {
        return dot(sub(piece_state(piece, to).position, first.position), axis) > 0 ? to : from;
    }
    if (piece->form == LSI_LINEAR) {
        double turn = lsi_linear_turn_time(piece->projectile, piece->terms[1], axis);
        return turn > 0 ? clamped(turn, from, to) : to;
    }
    double bend = dot(piece->terms[2], axis);
    return bend < 0 ? clamped(dot(piece->terms[1], axis) / (-2 * bend), from, to) : to;
}

/* Far enough back from a step's end to be in that step, whatever rounding has done. */
static double just_before(double time) {
    return time * (1 - 2 * LSI_TRAVEL_SKIN);
}

ls_vec3 lsi_piece_arrival(lsi_piece *piece, double time, ls_vec3 slope) {
    bool at_corner = has_corners(piece) && whole_steps(piece->projectile, just_before(time)) <
                                               whole_steps(piece->projectile, time);
    return at_corner ? piece_state(piece, just_before(time)).velocity : slope;
}

static ls_vec3 reported_velocity(const lsi_piece *piece, double time, ls_vec3 slope) {
    const ls_projectile *projectile = piece->projectile;
    if (!is_stepped(projectile) || piece->ends == LSI_INFINITY) {
        return slope;
    }
    double steps = (time - piece->epoch) * projectile->rule.per_second;
    double whole = floor(steps + 0.5);
    if (fabs(steps - whole) >
        WHOLE_STEP_BLUR + 8 * DBL_EPSILON * time * projectile->rule.per_second) {
        return slope;
    }
    return piece->form == LSI_LINEAR
               ? lsi_linear_engine_velocity(projectile, piece->terms[1], whole)
               : piece->engine_velocity[whole > 0];
}

ls_state lsi_reported_state(lsi_piece *piece, double time) {
    ls_state state = piece_state(piece, time - piece->epoch);
    return (ls_state){add(piece->origin, state.position),
                      reported_velocity(piece, time, state.velocity)};
}

static int quintic_hull(const lsi_piece *piece, double from, double to, ls_vec3 *points) {
    double values[3][LSI_QUINTIC_DEGREE + 1];
    for (int axis = 0; axis < 3; axis++) {
        lsi_quintic curve = lsi_quintic_along(piece->terms, axis_vector(axis), from, to);
        lsi_quintic_controls(&curve, values[axis]);
    }
    for (int i = 0; i <= LSI_QUINTIC_DEGREE; i++) {
        points[i] = vec3(values[0][i], values[1][i], values[2][i]);
    }
    return LSI_QUINTIC_DEGREE + 1;
}

int lsi_piece_hull(lsi_piece *piece, double from, double to, ls_vec3 *points) {
    if (piece->form == LSI_QUINTIC) {
        return quintic_hull(piece, from, to, points);
    }
    ls_state first = piece_state(piece, from);
    ls_state last = piece_state(piece, to);
    ls_vec3 change = sub(lsi_piece_arrival(piece, to, last.velocity), first.velocity);
    points[0] = first.position;
    if (is_zero(change)) {
        points[1] = last.position;
        return 2;
    }
    /* A slope that moves one way along a line keeps the stretch on one side of the chord, and no
     * further from it than if it changed all at once, halfway. */
    ls_vec3 bulge = scaled(change, (from - to) / 4);
    points[1] = add(first.position, bulge);
    points[2] = add(last.position, bulge);
    points[3] = last.position;
    return 4;
}

double lsi_hull_sag(const ls_vec3 *points, int count) {
    ls_vec3 chord = sub(points[count - 1], points[0]);
    double sag = 0;
    for (int i = 1; i < count - 1; i++) {
        sag = larger(sag, length(offset_from_segment(sub(points[i], points[0]), chord)));
    }
    return sag;
}
