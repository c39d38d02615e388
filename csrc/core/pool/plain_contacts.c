#include "plain_contacts.h"

#include "../math/quadratic.h"
#include "../target/target_kind.h"

/* A corner this near an end of a stretch, as a share of a step, is at that end: frames that are as
 * long as an engine's steps drift from them by rounding. */
#define CORNER_BLUR 1e-10

/* A contact that closes at under this share of the speed is a graze. */
#define PLAIN_GRAZE 1e-4

/* Nearer than this to a ball, as a share of the squared radius, is not plainly a miss. */
#define BALL_BLUR 1e-6

/* A search that needs more than these is left to the sweeps. */
#define MOST_BALL_STEPS 8
#define MOST_PLAIN_TILES 12

void lsi_plain_stretch_of(lsi_piece *piece, double from, double to, lsi_plain_stretch *stretch) {
    stretch->piece = piece;
    stretch->count = 0;
    if (piece->form == LSI_PARABOLA) {
        ls_state first = piece_state(piece, from);
        stretch->parts[stretch->count++] =
            (lsi_plain_part){first.position, first.velocity, piece->terms[2], from, to - from};
        return;
    }
    if (!has_corners(piece)) {
        return;
    }
    double step = step_of(piece->projectile), blur = CORNER_BLUR * step;
    double steps = whole_steps(piece->projectile, from + blur);
    for (int i = 0; i < LSI_MOST_PLAIN_PARTS; i++) {
        double corner = (steps + i + 1) * step, until = corner < to - blur ? corner : to;
        double half = (until - from) / 2;
        lsi_linear linear = lsi_linear_at(piece->projectile, from + half);
        ls_state middle =
            linear_state(piece->projectile, &linear, (ls_state){piece->terms[0], piece->terms[1]});
        stretch->parts[i] = (lsi_plain_part){add_scaled(middle.position, middle.velocity, -half),
                                             middle.velocity, zero_vector(), from, until - from};
        if (until == to) {
            stretch->count = i + 1;
            return;
        }
        from = until;
    }
}

LSI_INLINE ls_state part_state(const lsi_plain_part *part, double time) {
    ls_vec3 mean = add_scaled(part->slope, part->bend, time);
    return (ls_state){add_scaled(part->start, mean, time), add_scaled(mean, part->bend, time)};
}

LSI_INLINE void set_plain_contact(const lsi_plain_stretch *stretch, const lsi_plain_part *part,
                                  double time, ls_vec3 normal, ls_contact *contact) {
    ls_state state = part_state(part, time);
    contact->point = add(stretch->piece->origin, state.position);
    contact->velocity = state.velocity;
    contact->normal = normal;
    contact->time = part->from + time;
    contact->label = (ls_label){0, 0, 0, 0, 0};
}

/* One axis of a part, in the grid's frame, turned round if need be so that it never goes back. */
typedef struct plain_axis {
    double start, slope, bend, end;
    double sign, size, half;
    int first, last; /* the tiles that the shape's box is over */
} plain_axis;

/* False if it turns back. */
LSI_INLINE bool plain_axis_of(const lsi_plain_stretch *stretch, const lsi_plain_part *part,
                              const lsi_tile_screen *tiles, lsi_shape shape, int index,
                              plain_axis *axis) {
    double start = component(part->start, index) +
                   (component(stretch->piece->origin, index) - tiles->origin[index]);
    double slope = component(part->slope, index), bend = component(part->bend, index);
    double mean = slope + bend * part->span, end = start + mean * part->span;
    double sign = copysign(1, mean), half = shape.radius + component(shape.half, index);
    double margin = half + tiles->slack, count = tiles->count[index];
    double low = (smaller(start, end) - margin) * tiles->per_length[index];
    double high = (larger(start, end) + margin) * tiles->per_length[index];
    *axis = (plain_axis){sign * start,
                         sign * slope,
                         sign * bend,
                         sign * end,
                         sign,
                         component(tiles->grid->def.size, index),
                         half,
                         (int)clamped(low, 0, count),
                         (int)clamped(high + 1, 0, count) - 1};
    return slope * (mean + bend * part->span) >= 0;
}

/* The side of a tile that the axis comes to first. */
LSI_INLINE double near_side(const plain_axis *axis, int tile) {
    return (axis->sign * (tile + 0.5) - 0.5) * axis->size;
}

/* When it gets to a place: zero if it starts past it, and infinity if it never does. */
LSI_INLINE double time_at(const plain_axis *axis, double place) {
    double way = place - axis->start;
    if (way <= 0 || place > axis->end) {
        return way <= 0 ? 0 : LSI_INFINITY;
    }
    double radical =
        axis->bend == 0 ? axis->slope : sqrt(larger(square(axis->slope) + 4 * way * axis->bend, 0));
    return falling_root_by(way, -axis->slope, -axis->bend, radical);
}

LSI_INLINE double place_at(const plain_axis *axis, double time) {
    return axis->start + (axis->slope + axis->bend * time) * time;
}

typedef struct tile_entry {
    double time, next_time; /* of the first two tiles' boxes, grown by the shape and the skin */
    int tile[2], axis;
} tile_entry;

/* The slab test, for each full tile. False if some tile has a shape of its own. */
LSI_INLINE bool enter_tiles(const plain_axis *axes, const lsi_tile_screen *tiles,
                            tile_entry *best) {
    const ls_grid_def *def = &tiles->grid->def;
    double grown_x = axes[0].half + tiles->skin, grown_y = axes[1].half + tiles->skin;
    for (int row = axes[1].first; row <= axes[1].last; row++) {
        for (int column = axes[0].first; column <= axes[0].last; column++) {
            int tile = def->tiles[row * def->columns + column];
            if (tile <= 0) {
                continue;
            }
            if (tile <= def->shape_count) {
                return false;
            }
            double x = near_side(&axes[0], column), y = near_side(&axes[1], row);
            double in_x = time_at(&axes[0], x - grown_x), in_y = time_at(&axes[1], y - grown_y);
            double time = larger(in_x, in_y);
            if (time == LSI_INFINITY || place_at(&axes[0], time) > x + axes[0].size + grown_x ||
                place_at(&axes[1], time) > y + axes[1].size + grown_y) {
                continue;
            }
            if (time < best->time) {
                *best = (tile_entry){time, best->time, {column, row}, in_y > in_x};
            } else {
                best->next_time = smaller(time, best->next_time);
            }
        }
    }
    return true;
}

/* A hit is plain if the part starts clear, and meets the inside of one face, not at a graze, before
 * it comes near any other tile. */
static lsi_plain_verdict meet_plain_tiles(const lsi_plain_stretch *stretch,
                                          const lsi_plain_part *part, const lsi_tile_screen *tiles,
                                          lsi_shape shape, ls_contact *contact) {
    plain_axis axes[2];
    tile_entry best = {LSI_INFINITY, LSI_INFINITY, {0, 0}, 0};
    if (!plain_axis_of(stretch, part, tiles, shape, 0, &axes[0]) ||
        !plain_axis_of(stretch, part, tiles, shape, 1, &axes[1]) ||
        (axes[0].last - axes[0].first + 1) * (axes[1].last - axes[1].first + 1) >
            MOST_PLAIN_TILES ||
        !enter_tiles(axes, tiles, &best)) {
        return LSI_PLAIN_UNSURE;
    }
    if (best.time == LSI_INFINITY) {
        return LSI_PLAIN_MISS;
    }
    const plain_axis *into = &axes[best.axis], *along = &axes[1 - best.axis];
    double time = time_at(into, near_side(into, best.tile[best.axis]) - into->half);
    double on_face = place_at(along, time) - near_side(along, best.tile[1 - best.axis]);
    double closing = into->slope + 2 * into->bend * time;
    if (!(best.time > 0 && time < best.next_time && time < part->span && on_face > tiles->skin &&
          on_face < along->size - tiles->skin &&
          closing > PLAIN_GRAZE * largest_component(part->slope))) {
        return LSI_PLAIN_UNSURE;
    }
    ls_vec3 normal = best.axis == 0 ? vec3(-into->sign, 0, 0) : vec3(0, -into->sign, 0);
    set_plain_contact(stretch, part, time, normal, contact);
    const ls_grid_def *def = &tiles->grid->def;
    contact->label = (ls_label){0, def->tiles[best.tile[1] * def->columns + best.tile[0]],
                                best.tile[0], best.tile[1], 0};
    return LSI_PLAIN_HIT;
}

lsi_plain_verdict lsi_plain_tile_contact(const lsi_plain_stretch *stretch,
                                         const lsi_tile_screen *tiles, lsi_shape shape,
                                         ls_contact *contact) {
    lsi_plain_verdict verdict = stretch->count > 0 ? LSI_PLAIN_MISS : LSI_PLAIN_UNSURE;
    for (int i = 0; i < stretch->count && verdict == LSI_PLAIN_MISS; i++) {
        verdict = meet_plain_tiles(stretch, &stretch->parts[i], tiles, shape, contact);
    }
    return verdict;
}

/* Conservative advancement on the squared distance. That lies above a parabola with its own value
 * and slope and its least curvature, so a step to the parabola's root never passes a contact. For a
 * straight line the first step is exact. */
static lsi_plain_verdict meet_plain_ball(const lsi_plain_part *seen, double radius, double *time) {
    double bend = is_zero(seen->bend) ? 0 : length(seen->bend), squared = square(radius);
    double curve = dot(seen->slope, seen->slope);
    if (bend > 0) {
        double speed = sqrt(curve), change = 2 * bend * seen->span;
        double furthest = length(seen->start) + (speed + change) * seen->span;
        curve = square(larger(speed - change, 0)) - 2 * bend * furthest;
    }
    *time = 0;
    for (int i = 0; i < MOST_BALL_STEPS; i++) {
        ls_state state = part_state(seen, *time);
        double away = dot(state.position, state.position), value = away - squared;
        double slope = 2 * dot(state.position, state.velocity);
        if (value <= 4 * DBL_EPSILON * squared) {
            bool is_plain = i > 0 || (away > 0 && value < -BALL_BLUR * squared);
            return is_plain ? LSI_PLAIN_HIT : LSI_PLAIN_UNSURE;
        }
        double left = seen->span - *time;
        double lowest_at = curve > 0 ? clamped(-slope / (2 * curve), 0, left) : left;
        double lowest = smaller(value + (slope + curve * lowest_at) * lowest_at, value);
        double blur = BALL_BLUR * squared + LSI_TRAVEL_SKIN * away;
        if (!(lowest < -blur)) {
            return lowest > blur ? LSI_PLAIN_MISS : LSI_PLAIN_UNSURE;
        }
        double step = falling_root(value, slope, curve);
        *time += step;
        if (bend == 0 || step <= DBL_EPSILON * seen->span) {
            return LSI_PLAIN_HIT;
        }
    }
    return LSI_PLAIN_UNSURE;
}

lsi_plain_verdict lsi_plain_ball_contact(const lsi_plain_stretch *stretch, const ls_body *body,
                                         double lag, double radius, ls_contact *contact) {
    lsi_plain_verdict verdict = stretch->count > 0 ? LSI_PLAIN_MISS : LSI_PLAIN_UNSURE;
    for (int i = 0; i < stretch->count && verdict == LSI_PLAIN_MISS; i++) {
        const lsi_plain_part *part = &stretch->parts[i];
        ls_state ball = body_state_from(body, lag + part->from, stretch->piece->origin);
        lsi_plain_part seen = {sub(part->start, ball.position), sub(part->slope, ball.velocity),
                               add_scaled(part->bend, body->acceleration, -0.5), 0, part->span};
        double time;
        verdict = meet_plain_ball(&seen, radius, &time);
        if (verdict == LSI_PLAIN_HIT) {
            ls_vec3 offset = part_state(&seen, time).position;
            set_plain_contact(stretch, part, time, scaled(offset, 1 / length(offset)), contact);
        }
    }
    return verdict;
}
