/* A casting function knows only straight lines, so the flight is cast as chords. Where one hits, it
 * is cast again in shorter ones, and the contact is where the flight itself crosses the face. */
#include "../physics/step_rule.h"
#include "surface_kind.h"

#define MOST_SAG 0.02 /* of a chord's length */
#define MOST_HALVINGS 5
#define CHORD_TICKS 5

/* A chord that hits is cast again about the hit, this many times as short, down to the finest. */
#define NARROWING 16.0
#define MOST_REFINEMENTS 6
#define FINEST_CHORDS 200 /* to the first */

/* Engines keep their geometry in single precision. */
#define SINGLE_PRECISION 1e-6
#define CAST_ROUGHNESS (10 * SINGLE_PRECISION)

/* The blur is kept between these shares of the flight's own size, however far out it is. */
#define LEAST_BLUR 1e-9
#define MOST_BLUR 1e-4
#define MOST_START_BLUR 0.01 /* for a hit at the start of a leg */

/* A turn within this share of a chord from its start is the one that the last chord ended at. */
#define LEAST_TURN_SHARE 1e-9

/* A hit that is spared is skipped by at least this share of the chord, and by more each time. */
#define LEAST_SKIP 1e-6
#define SKIP_GROWTH 32

typedef struct chord {
    double from, to;
    ls_vec3 start, end;
} chord;

ls_surface ls_surface_cast(ls_cast_fn *cast, void *context) {
    return (ls_surface){.kind = LS_SURFACE_CAST, .as.cast = {cast, context}};
}

static const char *cast_surface_fault(const ls_surface *surface, lsi_surface_check *check) {
    check->has_curves = true;
    return surface->as.cast.cast ? NULL : "a casting function is missing";
}

/* How far off a casting function's geometry may be, at a point of a piece. */
static double cast_blur(const lsi_piece *piece, ls_state state, double time) {
    double size = flight_size(piece, state, time);
    double place = largest_component(add(piece->origin, state.position));
    return smaller(SINGLE_PRECISION * place, MOST_BLUR * size) + LEAST_BLUR * size +
           4 * piece_skin(piece, state, time);
}

static chord chord_between(const lsi_sweep *sweep, double from, double to) {
    lsi_piece *piece = sweep->piece;
    ls_state first = piece_state(piece, from);
    chord line = {from, to, first.position, piece_state(piece, to).position};
    if (from == 0 && piece->starts_leg && has_bounced(sweep) && !sweep->starts_clear) {
        /* Rounding may have put the bounce behind this face, or behind another in a corner. */
        ls_vec3 back = unit_or(sweep->departure.came_from, sweep->departure.came_off);
        line.start = add_scaled(line.start, back, cast_blur(piece, first, 0));
    }
    return line;
}

/* Whether a hit this far along a segment is to be passed over. */
static bool is_spared(const lsi_sweep *sweep, const chord *line, double along, bool is_leaving) {
    lsi_piece *piece = sweep->piece;
    double size = largest_component(line->start) + largest_component(line->end);
    double exact = 64 * (piece->place_skin + LSI_TRAVEL_SKIN * size);
    if (along <= exact) {
        return is_leaving || sweep->cast_start == LSI_START_IS_SPARED;
    }
    double blur =
        smaller(CAST_ROUGHNESS * largest_component(piece->origin), MOST_START_BLUR * size);
    return sweep->cast_start != LSI_START_COUNTS && piece->starts_leg && line->from == 0 &&
           along <= blur;
}

/* The plane of the face that a chord meets. Behind a hit that is spared, it asks again. */
static bool cast_chord(lsi_sweep *sweep, const ls_surface *part, const chord *line,
                       ls_plane *face) {
    ls_vec3 origin = sweep->piece->origin;
    ls_vec3 path = sub(line->end, line->start);
    double skipped = 0;
    while (skipped < 1 && !sweep->failed && spend(sweep_budget(sweep), LSI_CALLBACK_TICKS)) {
        ls_vec3 from = add(origin, add_scaled(line->start, path, skipped));
        ls_vec3 to = add(origin, line->end);
        ls_cast_hit hit = {0, zero_vector()};
        if (is_zero(sub(to, from)) ||
            !part->as.cast.cast(part->as.cast.context, from, to,
                                outer_radius(&sweep->survey.view.shape), &hit)) {
            return false;
        }
        ls_vec3 normal = unit_or(hit.normal, zero_vector());
        if (!(hit.fraction >= 0 && hit.fraction <= 1) || is_zero(normal)) {
            sweep->failed = true;
            return false;
        }
        double share = skipped + (1 - skipped) * hit.fraction;
        bool is_leaving = dot(normal, path) >= 0;
        if (!is_spared(sweep, line, (hit.fraction > 0 ? share : 0) * length(path), is_leaving)) {
            *face = (ls_plane){add_scaled(line->start, path, share),
                               without_minus_zero(scaled(normal, is_leaving ? -1 : 1))};
            return true;
        }
        skipped = larger(2 * share, larger(SKIP_GROWTH * skipped, LEAST_SKIP));
    }
    return false;
}

/* Whether the flight meets the surface between two times. A chord within `fine` is final. */
static bool find_contact(lsi_sweep *sweep, const ls_surface *part, double from, double to,
                         double fine, int depth, lsi_touch *touch) {
    lsi_piece *piece = sweep->piece;
    chord line = chord_between(sweep, from, to);
    ls_plane face;
    if (!(to > from) || !cast_chord(sweep, part, &line, &face)) {
        return false;
    }
    lsi_barrier barrier = {face.normal, dot(face.point, face.normal), 0, 0};
    double time = smaller(lsi_piece_crossing(piece, &barrier, from, to), to);
    ls_state state = piece_state(piece, time);
    double blur = cast_blur(piece, state, time);
    double stray = distance(state.position, face.point);
    if (to - from > fine && depth < MOST_REFINEMENTS &&
        stray > 4 * piece_skin(piece, state, time)) {
        double near = larger(time - (to - from) / (2 * NARROWING), from);
        double far = smaller(time + (to - from) / (2 * NARROWING), to);
        if (find_contact(sweep, part, from, near, fine, depth + 1, touch) ||
            find_contact(sweep, part, near, far, fine, depth + 1, touch) ||
            find_contact(sweep, part, far, to, fine, depth + 1, touch)) {
            return true;
        }
        /* The chord cut a corner that the flight goes round, or these were too short to cast. */
        if (stray > blur) {
            return false;
        }
    }
    state.velocity = lsi_piece_arrival(piece, time, state.velocity);
    *touch = (lsi_touch){
        .time = time, .state = state, .normal = face.normal, .skin = blur / 2, .kind = LSI_SETTLED};
    return true;
}

/* Ends a chord where the flight turns back along `axis`, so that it does not cut off the turn. */
static double stop_at_turn(lsi_piece *piece, ls_vec3 axis, double from, double to) {
    double turn = is_zero(axis) ? to : lsi_piece_furthest(piece, axis, from, to);
    return turn - from > LEAST_TURN_SHARE * (to - from) + LSI_SHORTEST_WINDOW * from ? turn : to;
}

/* The chords depend on the piece alone, so that every search finds the same contact. */
static double chord_end(const lsi_sweep *sweep, double from) {
    lsi_piece *piece = sweep->piece;
    const ls_projectile *projectile = piece->projectile;
    ls_vec3 hull[LSI_HULL_POINTS];
    if (piece->form != LSI_QUINTIC && lsi_piece_hull(piece, from, piece->end, hull) == 2) {
        return piece->end;
    }
    double span = smaller(sampling_interval(sweep->resolution, piece->epoch + from),
                          piece->end - piece->from);
    for (int i = 0; i < MOST_HALVINGS; i++, span /= 2) {
        int count = lsi_piece_hull(piece, from, smaller(from + span, piece->end), hull);
        if (lsi_hull_sag(hull, count) <= MOST_SAG * distance(hull[0], hull[count - 1])) {
            break;
        }
    }
    double to = from + span;
    if (is_stepped(projectile)) {
        to = step_of(projectile) *
             larger(whole_steps(projectile, to), whole_steps(projectile, from) + 1);
    }
    to = smaller(to > from ? to : 2 * from, piece->end);
    return stop_at_turn(piece, sweep->departure.came_off, from,
                        stop_at_turn(piece, projectile->up, from, to));
}

static bool may_cast_on(const lsi_sweep *sweep) {
    return !sweep->failed && spend(sweep_budget(sweep), CHORD_TICKS);
}

static void cast_surface_sweep(lsi_sweep *sweep, const ls_surface *part, double from, double to) {
    sweep->free.radius = 0;
    to = sweep_limit(sweep, to);
    while (from <= to && from < sweep->piece->end && may_cast_on(sweep)) {
        double until = chord_end(sweep, from);
        lsi_touch touch;
        if (find_contact(sweep, part, from, until, (until - from) / FINEST_CHORDS, 0, &touch)) {
            if (touch.time <= to) {
                lsi_sweep_offer(sweep, &touch);
            }
            return;
        }
        from = until;
    }
}

/* A way out is a way in to a ball that goes backward. */
static bool cast_surface_comes_out(lsi_sweep *sweep, const ls_surface *part,
                                   const ls_surface *whole, double from, double to) {
    (void)whole;
    while (from < to && may_cast_on(sweep)) {
        double until = smaller(chord_end(sweep, from), to);
        chord forward = chord_between(sweep, from, until);
        chord backward = {until, from, forward.end, forward.start};
        ls_plane face;
        if (cast_chord(sweep, part, &backward, &face) &&
            distance(face.point, forward.start) >
                LEAST_SKIP * distance(forward.start, forward.end)) {
            return true;
        }
        from = until;
    }
    return false;
}

static double cast_surface_leave(lsi_sweep *sweep, const ls_surface *surface, double from,
                                 double to) {
    (void)sweep, (void)surface, (void)to;
    return from;
}

static void cast_surface_survey(lsi_survey *survey, const ls_surface *surface) {
    (void)surface;
    survey->met_cast = true;
}
