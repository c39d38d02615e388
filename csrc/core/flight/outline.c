/* A flight as a line with few points. Each piece is cut into stretches that are straight enough,
 * and those are joined for as long as a running bound on their distance from one chord allows. */
#include "flight_cache.h"

#define STRETCH_TICKS 4

/* The next stretch aims for a little under the tolerance, and its span changes within these
 * factors. */
#define SAFE_SPAN 0.95
#define LEAST_SPAN_CHANGE 0.1
#define MOST_SPAN_CHANGE 4

typedef struct outline {
    ls_vec3 *points;
    int room, count;
    double tolerance;
    ls_vec3 anchor, tip; /* the last point that was given, and the end of the chord from it */
    double error;        /* how far the flight between those may be from that chord */
} outline;

static void give_tip(outline *line) {
    if (line->count < line->room) {
        line->points[line->count] = line->tip;
    }
    line->count++;
    line->anchor = line->tip;
    line->error = 0;
}

static void end_chord(outline *line) {
    if (!is_zero(sub(line->tip, line->anchor)) || line->error > 0) {
        give_tip(line);
    }
}

/* Moving the chord's end moves no part of the line further than the old end is from the new one. */
static void add_stretch(outline *line, ls_vec3 end, double sag) {
    double moved = lsi_hull_sag((ls_vec3[]){line->anchor, line->tip, end}, 3);
    double error = larger(line->error, sag) + moved;
    if (error > line->tolerance) {
        end_chord(line);
        error = sag;
    }
    line->tip = end;
    line->error = error;
}

static ls_status add_piece(outline *line, lsi_piece *piece, double to, lsi_budget *budget) {
    double span = to - piece->from;
    for (double from = piece->from; from < to;) {
        if (!spend(budget, STRETCH_TICKS)) {
            return LS_NO_CONVERGENCE;
        }
        double until = smaller(from + span, to);
        ls_vec3 hull[LSI_HULL_POINTS];
        int count = lsi_piece_hull(piece, from, until, hull);
        double sag = lsi_hull_sag(hull, count);
        ls_vec3 end = add(piece->origin, hull[count - 1]);
        if (!isfinite(sag + largest_component(end))) {
            return LS_INVALID;
        }
        if (line->count >= LS_MAX_OUTLINE_POINTS || !(until > from)) {
            return LS_OUT_OF_RANGE;
        }
        /* The sag goes with the square of the span. */
        span = (until - from) * clamped(SAFE_SPAN * sqrt(line->tolerance / sag), LEAST_SPAN_CHANGE,
                                        MOST_SPAN_CHANGE);
        if (sag <= line->tolerance) {
            add_stretch(line, end, sag);
            from = until;
        }
    }
    return LS_OK;
}

ls_status ls_flight_outline(ls_flight *flight, double duration, double tolerance, ls_vec3 *points,
                            int room, int *count) {
    if (!(flight && count && is_sane_size(duration) && is_sane(tolerance) && tolerance > 0 &&
          (room == 0 || (room > 0 && points)))) {
        return LS_INVALID;
    }
    outline line = {points, room, 0, tolerance, .tip = flight->start.position};
    give_tip(&line);
    lsi_budget budget = budget_for(flight->projectile);
    lsi_walk walk;
    lsi_walk_start(flight, &walk);
    lsi_piece piece;
    do {
        int bounces = walk.bounces;
        ls_status status = lsi_walk_next(flight, &walk, &budget, &piece);
        if (status == LS_OK) {
            status = add_piece(&line, &piece, piece_until(&piece, duration), &budget);
        }
        if (status != LS_OK) {
            return status;
        }
        if (walk.bounces > bounces && piece.ends <= duration) {
            line.tip = lsi_known_contact(flight, bounces)->point;
            end_chord(&line);
        }
    } while (piece.ends < duration);
    end_chord(&line);
    if (line.count == 1) {
        give_tip(&line);
    }
    *count = line.count;
    return LS_OK;
}
