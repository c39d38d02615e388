/* A projection method: a short step along the tangent, and then a feeler to find the face again.
 * Every solid is convex, so the tangent stays outside it. */
#include "bend.h"

#include "underfoot.h"

/* In skins, or hovers: how far past the expected place a feeler reaches. */
#define SPARE_SKINS 64
#define SPARE_HOVERS 4

/* A drop is uneven if it is off by this share of itself, and by this share of the way. */
#define UNEVEN_SHARE 0.005
#define UNEVEN_FLOOR 2e-5

/* The way onto one face that keeps the ball's distance from the other. */
static ls_vec3 way_onto(const lsi_footing *footing, int index) {
    ls_vec3 normal = footing->holds[index].normal;
    ls_vec3 free = footing->count == 2 ? across(normal, footing->holds[1 - index].normal) : normal;
    return scaled(free, -1 / dot(free, normal));
}

/* The same speed, along the footing. */
static ls_vec3 turned_along(const lsi_footing *footing, ls_vec3 velocity) {
    return scaled(unit_or(lsi_along_footing(footing, velocity), zero_vector()), length(velocity));
}

/* Lets go of any face that would have to pull, to keep the ball on its curve. */
static void keep_pressed(const lsi_glider *glider, lsi_bend *bend) {
    double loads[3];
    lsi_footing_loads(&bend->footing, sub(glider->push.of_velocity, bend->swerve), loads);
    int count = bend->footing.count;
    bend->footing.count = 0;
    for (int i = 0; i < count; i++) {
        if (loads[i] >= 0) {
            bend->footing.holds[bend->footing.count++] = bend->footing.holds[i];
        }
    }
}

/* Whether the curvature jumps on the way, as where a rounded edge meets a face. A cubic would dip
 * under that. On an even curve, the drop is half of the way times the turn of the normal. */
static bool is_uneven(lsi_piece *piece, ls_state end, lsi_foothold hold, const lsi_touch *touch,
                      ls_vec3 earlier_drop) {
    double drop = -dot(add(earlier_drop, touch->state.position), hold.normal);
    double error = fabs(drop - dot(end.position, sub(touch->normal, hold.normal)) / 2);
    return error > UNEVEN_SHARE * drop &&
           error > UNEVEN_FLOOR * length(end.position) +
                       SPARE_SKINS * piece_skin(piece, end, piece->to);
}

/* Whether keeping its hover takes the ball away from a face, where no feeler has been. */
static bool is_lifted(const lsi_bend *bend) {
    for (int i = 0; i < bend->footing.count; i++) {
        lsi_foothold hold = bend->footing.holds[i];
        if (hold.hover > 0 && dot(bend->drop, hold.normal) > 0) {
            return true;
        }
    }
    return false;
}

bool lsi_find_bend(const lsi_glider *glider, const lsi_glide *glide, const lsi_sweep *sweep,
                   lsi_bend *bend) {
    const lsi_footing *footing = &glider->footing;
    double duration = glide->piece.to;
    ls_state end = piece_state(sweep->piece, duration);
    double depth = LSI_MOST_TURN * length(end.position) +
                   SPARE_SKINS * piece_skin(sweep->piece, end, duration);
    *bend = (lsi_bend){.turn = 0};
    /* The second feeler starts on the first face, and would run into it along its old tangent. */
    lsi_footing known = *footing;
    for (int i = 0; i < footing->count; i++) {
        lsi_foothold hold = footing->holds[i];
        ls_vec3 way = way_onto(&known, i);
        lsi_touch touch;
        if (!lsi_feel(sweep, glider->flight->bounce.surface, add(end.position, bend->drop),
                      scaled(way, depth + SPARE_HOVERS * hold.hover), hold.normal, &touch)) {
            return false;
        }
        double turn = touch.time <= 1 ? distance(touch.normal, hold.normal) : LSI_INFINITY;
        if (turn <= LSI_MOST_TURN && hold.hover == 0 &&
            is_uneven(sweep->piece, end, hold, &touch, bend->drop)) {
            turn = LSI_INFINITY;
        }
        bend->turn = larger(turn, bend->turn);
        if (turn <= LSI_MOST_TURN) {
            hold = (lsi_foothold){touch.normal, hover_over(&touch)};
            bend->footing.holds[bend->footing.count++] = known.holds[i] = hold;
            bend->drop = add_scaled(add(bend->drop, touch.state.position), way, -hold.hover);
        }
    }
    if (is_lifted(bend)) {
        bend->drop = lsi_free_lift(sweep, glider->flight->bounce.surface, end.position, bend->drop);
    }
    if (bend->footing.count == footing->count && bend->turn > 0) {
        ls_vec3 velocity = glide->end.velocity;
        bend->swerve = scaled(sub(turned_along(&bend->footing, velocity), velocity), 1 / duration);
        keep_pressed(glider, bend);
    }
    return true;
}

/* Adds the cubic that moves the piece's end, and changes its slope there. Against the true curve
 * it errs to the outside. */
static void bend_piece(lsi_piece *piece, ls_vec3 moved, ls_vec3 sped) {
    double rate = 1 / piece->to;
    if (piece->form != LSI_QUINTIC) {
        piece->form = LSI_QUINTIC;
        piece->terms[3] = piece->terms[4] = piece->terms[5] = zero_vector();
    }
    ls_vec3 slope = scaled(moved, rate);
    piece->terms[2] = add_scaled(piece->terms[2], sub(scaled(slope, 3), sped), rate);
    piece->terms[3] = add_scaled(piece->terms[3], add_scaled(sped, slope, -2), rate * rate);
}

void lsi_bend_glide(const lsi_glider *glider, const lsi_bend *bend, lsi_glide *glide) {
    lsi_piece *piece = &glide->piece;
    if (bend->turn == 0) {
        /* It is flat after all, and the drop is only a change of hover. */
        piece->terms[1] = add_scaled(piece->terms[1], bend->drop, 1 / piece->to);
        return;
    }
    ls_vec3 slope = piece_state(piece, piece->to).velocity;
    bend_piece(piece, bend->drop, sub(turned_along(&bend->footing, slope), slope));

    /* What the old faces bore has worked on the ball over the drop, and so adds to its speed. */
    double travel = length(piece_state(piece, piece->to).position);
    double time = smaller(travel / (2 * length(glide->end.velocity)), piece->to);
    ls_vec3 push = glider->push.of_velocity;
    ls_vec3 borne = sub(push, lsi_along_footing(&glider->footing, push));
    glide->end.velocity = add_scaled(turned_along(&bend->footing, glide->end.velocity),
                                     lsi_along_footing(&bend->footing, borne), time);
    if (glide->grips) {
        lsi_grip grip = lsi_grip_under(&glider->flight->bounce, &bend->footing, push);
        grip.limit = LSI_INFINITY;
        glide->end = lsi_rubbed(&bend->footing, &grip, glide->end);
    }
    piece->engine_velocity[1] = glide->end.velocity;
}
