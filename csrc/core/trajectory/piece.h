/* A stretch of flight that one formula describes. Every search in a flight works piece by piece. */
#ifndef LSI_PIECE_H
#define LSI_PIECE_H

#include "../physics/linear_flight.h"
#include "../physics/step_rule.h"

/* What rounding may have done to a position: a share of the way travelled, and of its coordinates.
 * Together they make the skin, within which a ball is touching a surface. */
#define LSI_TRAVEL_SKIN (256 * DBL_EPSILON)
#define LSI_PLACE_SKIN (16 * DBL_EPSILON)

#define LSI_HULL_POINTS 6

typedef enum lsi_piece_form {
    LSI_PARABOLA, /* which may be a line, or a point */
    LSI_QUINTIC,
    LSI_LINEAR /* the closed form of linear_flight.h; terms[1] is the launch velocity */
} lsi_piece_form;

/* Positions are measured from `origin` and times from `epoch`, so that neither loses precision. */
typedef struct lsi_piece {
    const ls_projectile *projectile;
    lsi_piece_form form;
    bool starts_leg;
    ls_vec3 origin;
    ls_vec3 terms[6];           /* of the polynomial, lowest power first */
    ls_vec3 engine_velocity[2]; /* at both ends, if the piece is one step of an engine */
    double epoch;
    double from, to;
    double end;          /* where the formula ends: later than `to` if a bounce cuts it short */
    double begins, ends; /* `from` and `to` on the flight's clock, shared exactly with neighbours */
    double prior_size;   /* of the flight, before its last bounce */
    double place_skin;   /* the part of the skin that comes from the size of the origin */
    double damping;      /* of a linear piece: see steady_damping */

    /* The closed form as last worked out, at `known_at`. It gives the very same bits as working it
     * out again until `known_until`: under an engine, for the rest of that step. */
    lsi_linear known;
    double known_at, known_until;
} lsi_piece;

/* The closed form at time 0, where only its rates are not zero. */
LSI_INLINE lsi_linear linear_at_start(const ls_projectile *projectile) {
    const lsi_step_rule *rule = &projectile->rule;
    return is_stepped(projectile)
               ? (lsi_linear){0, 0, rule->move_keep, step_of(projectile) * rule->move_push}
               : (lsi_linear){0, 0, 1, 0};
}

/* Works out the closed form for `time`, and caches it in the piece. */
void lsi_piece_learn(lsi_piece *piece, double time);

LSI_INLINE lsi_linear piece_linear(lsi_piece *piece, double time) {
    if (!(time >= piece->known_at && time <= piece->known_until)) {
        lsi_piece_learn(piece, time);
    }
    lsi_linear linear = piece->known;
    linear.coast += (time - piece->known_at) * linear.coast_rate;
    linear.fall += (time - piece->known_at) * linear.fall_rate;
    return linear;
}

/* Whether it is many of an engine's straight steps. */
LSI_INLINE bool has_corners(const lsi_piece *piece) {
    return piece->form == LSI_LINEAR && is_stepped(piece->projectile);
}

/* Of a polynomial piece. */
LSI_INLINE int piece_degree(const lsi_piece *piece) {
    return piece->form == LSI_QUINTIC ? 5 : 2;
}

/* The velocity is the slope; at a corner between an engine's steps, that of the later one. */
LSI_INLINE ls_state piece_state(lsi_piece *piece, double time) {
    const ls_vec3 *terms = piece->terms;
    if (piece->form == LSI_LINEAR) {
        lsi_linear linear = piece_linear(piece, time);
        return linear_state(piece->projectile, &linear, (ls_state){terms[0], terms[1]});
    }
    int degree = piece_degree(piece);
    ls_state state = {add_scaled(terms[degree - 1], terms[degree], time), terms[degree]};
    for (int power = degree - 2; power >= 0; power--) {
        state.velocity = add_scaled(state.position, state.velocity, time);
        state.position = add_scaled(terms[power], state.position, time);
    }
    return state;
}

/* How fast a closed form sets out along `axis`, with the pull of an engine's first step. */
LSI_INLINE double piece_start_slope(const lsi_piece *piece, ls_vec3 axis) {
    lsi_linear start = linear_at_start(piece->projectile);
    return start.coast_rate * dot(piece->terms[1], axis) +
           start.fall_rate * dot(piece->projectile->pull, axis);
}

/* The length that rounding and tolerances are shares of. */
LSI_INLINE double flight_size(const lsi_piece *piece, ls_state state, double time) {
    return larger(piece->prior_size,
                  largest_component(state.position) + largest_component(state.velocity) * time);
}

LSI_INLINE double piece_skin(const lsi_piece *piece, ls_state state, double time) {
    return piece->place_skin + LSI_TRAVEL_SKIN * flight_size(piece, state, time);
}

/* The last time of the piece that a search up to `deadline` on the flight's clock looks at. */
LSI_INLINE double piece_until(const lsi_piece *piece, double deadline) {
    return piece->ends <= deadline ? piece->to : larger(deadline - piece->epoch, piece->from);
}

/* The slope on the way to `time`, given the one that piece_state found there. */
ls_vec3 lsi_piece_arrival(lsi_piece *piece, double time, ls_vec3 slope);

/* The state that a game is told, at a time on the flight's clock. */
ls_state lsi_reported_state(lsi_piece *piece, double time);

/* Fills `points` with some whose convex hull holds the stretch, its start first and its end last,
 * and returns their number: 2 for a straight stretch. */
int lsi_piece_hull(lsi_piece *piece, double from, double to, ls_vec3 *points);

/* How far such a hull strays from its chord. */
double lsi_hull_sag(const ls_vec3 *points, int count);

/* The first time at which the stretch is furthest along `axis`. */
double lsi_piece_furthest(lsi_piece *piece, ls_vec3 axis, double from, double to);

#endif
