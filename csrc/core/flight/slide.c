#include "slide.h"

#include "bend.h"
#include "landing.h"
#include "underfoot.h"

/* Where a ball leaves a curve is found to this share of the flight's size, or to this many times
 * the rounding of its place if that is more. */
#define SHORTEST_STRIDE 1e-7
#define SHORTEST_BLURS 16

/* Along an exact edge, a ball may lose its face and land on it again without end. Each time, its
 * shortest stride grows by this factor. */
#define HASTENING 4

/* Strides over a curve aim for this turn, so that few are too long and have to be taken again. */
#define WANTED_TURN (0.8 * LSI_MOST_TURN)
#define LEAST_STRIDE_CUT 0.25 /* of one that was too long; it is at least halved */

/* Within this many hovers of a rough face's plane, a ball may be behind the face by rounding. */
#define NEAR_HOVERS 4

/* One piece, while it is being made. */
typedef struct move {
    const ls_flight *flight;
    lsi_walk *walk;
    lsi_budget *budget;
    lsi_glider glider;
    lsi_glide glide;
    lsi_sweep sweep;
    ls_contact *contact;
} move;

void lsi_slider_start(lsi_slider *slider) {
    *slider = (lsi_slider){.stride = LSI_RESOLUTION, .haste = 1};
}

/* A cast starts a little way back from the ball, in case that is behind a face by rounding. But a
 * step back from another face may end inside an overhang, which the cast would then not see. */
static void choose_cast_start(const lsi_walk *walk, lsi_sweep *sweep) {
    const lsi_met_face *rough = &walk->slider.rough;
    double height = dot(sub(walk->leg.start.position, rough->place), rough->hold.normal);
    sweep->starts_clear = !(fabs(height) < NEAR_HOVERS * rough->hold.hover);
    if (!sweep->starts_clear && dot(unit_or(sweep->departure.came_from, sweep->departure.came_off),
                                    rough->hold.normal) <= 0) {
        sweep->departure.came_from = rough->hold.normal;
    }
}

void lsi_sweep_slider(const ls_flight *flight, const lsi_walk *walk, lsi_shape shape,
                      lsi_budget *budget, lsi_sweep *sweep) {
    const lsi_departure *departure = &walk->slider.departure;
    lsi_sweep_start(sweep, flight->projectile, flight->start, shape, budget);
    if (!is_zero(departure->came_off)) {
        sweep->departure = *departure;
        choose_cast_start(walk, sweep);
    }
}

static void ready_sweep(move *step) {
    lsi_sweep_slider(step->flight, step->walk, flight_shape(step->flight), step->budget,
                     &step->sweep);
    step->sweep.piece = &step->glide.piece;
    step->sweep.counts_grazes = false;
}

static void cut_piece(lsi_piece *piece, double time) {
    if (time < piece->to) {
        piece->ends = clamped(piece->epoch + time, piece->begins, piece->ends);
        piece->to = time;
    }
}

static bool has_touch(const move *step) {
    return step->sweep.touch.time <= step->glide.piece.to;
}

static void end_in_contact(move *step, lsi_arrival *arrival) {
    *step->contact = contact_from(&step->glide.piece, &step->sweep.touch);
    cut_piece(&step->glide.piece, step->sweep.touch.time);
    lsi_land(step->flight, step->walk, &step->sweep, arrival);
}

/* Sweeps ignore a solid that the ball starts inside. So a ball that has sunk into one by rounding
 * cannot be followed, and stops where it is. True if the piece that was just swept is now that. */
static bool stops_sunk(move *step) {
    lsi_walk *walk = step->walk;
    lsi_piece *piece = &step->glide.piece;
    bool has_sunk = step->sweep.was_inside && walk->slider.is_outside &&
                    lsi_starts_sunk(&step->sweep, step->flight->bounce.surface);
    walk->slider.is_outside = !step->sweep.was_inside;
    if (has_sunk) {
        ls_vec3 place = piece_state(piece, piece->from).position;
        cut_piece(piece, piece->from);
        lsi_walk_from(walk, piece, piece->to, place, (lsi_motion){zero_vector(), zero_vector()});
        walk->slider.is_at_rest = true;
    }
    return has_sunk;
}

static bool fly_on(move *step) {
    const ls_flight *flight = step->flight;
    lsi_walk *walk = step->walk;
    lsi_piece *piece = &step->glide.piece;
    if (!lsi_leg_next(flight->projectile, &walk->leg, LSI_RESOLUTION, step->budget, piece)) {
        return false;
    }
    ready_sweep(step);
    step->sweep.free = walk->free;
    lsi_sweep_piece(&step->sweep, flight->bounce.surface, piece->to);
    walk->free = step->sweep.free;
    walk->slider.haste = step->sweep.touch.time > 0 ? 1 : walk->slider.haste;
    if (!stops_sunk(step) && has_touch(step)) {
        ls_contact at = contact_from(piece, &step->sweep.touch);
        ls_state state = {at.point, at.velocity};
        lsi_arrival arrival = {
            .motion = {at.velocity,
                       spin_after(&flight->bounce, walk->spin, at.time - walk->leg.time)},
            .push = lsi_push_at(flight, state, at.time, step->budget).of_velocity};
        end_in_contact(step, &arrival);
    }
    return sweep_status(&step->sweep) == LS_OK;
}

/* The ball's motion at a time of its glide. */
static lsi_motion motion_at(move *step, double time) {
    if (time >= step->glide.piece.to) {
        return step->glide.end;
    }
    lsi_glide part;
    lsi_glide_on(&step->glider, time, &part);
    return part.end;
}

static void glide_into_contact(move *step) {
    lsi_arrival arrival = {motion_at(step, step->sweep.touch.time), step->glider.footing,
                           step->glider.push.of_velocity};
    end_in_contact(step, &arrival);
}

static void come_off(lsi_departure *departure, ls_vec3 normal) {
    departure->came_off = normal;
    departure->side = side_in_front(departure->side, normal, largest_component(departure->side));
}

/* Ends the glide at `time`, with the ball on these faces. */
static void glide_until(move *step, double time, const lsi_footing *footing) {
    lsi_slider *slider = &step->walk->slider;
    lsi_piece *piece = &step->glide.piece;
    lsi_motion motion = motion_at(step, time);
    cut_piece(piece, time);
    slider->footing = *footing;
    slider->stalls = 0;
    slider->departure.came_from = way_off_rough(footing);
    for (int i = 0; i < footing->count; i++) {
        come_off(&slider->departure, footing->holds[i].normal);
    }
    lsi_walk_from(step->walk, piece, piece->to, piece_state(piece, piece->to).position, motion);
    for (int i = 0; i < footing->count; i++) {
        if (footing->holds[i].hover > 0) {
            slider->rough = (lsi_met_face){footing->holds[i], step->walk->leg.start.position};
        }
    }
}

static bool sweep_glide(move *step) {
    ready_sweep(step);
    lsi_sweep_surface(&step->sweep, step->flight->bounce.surface, 0, step->glide.piece.to);
    return sweep_status(&step->sweep) == LS_OK;
}

/* An engine finds out that the ground has gone only at the end of a step. */
static double noticed_at(const ls_projectile *projectile, double time) {
    return is_stepped(projectile) ? step_of(projectile) * (whole_steps(projectile, time) + 1)
                                  : time;
}

/* False if some face is not known to be flat. */
static bool glide_on_flats(move *step) {
    const ls_projectile *projectile = step->flight->projectile;
    const lsi_footing *footing = &step->glider.footing;
    lsi_piece *piece = &step->glide.piece;
    double to = smaller(step->sweep.touch.time, piece->to);
    lsi_sweep clear = step->sweep;
    clear.touch.time = LSI_INFINITY;
    lsi_flat_run runs[2] = {{0}};
    double until = LSI_INFINITY;
    for (int i = 0; i < footing->count; i++) {
        runs[i] =
            lsi_flat_run_of(&clear, step->flight->bounce.surface, footing->holds[i].normal, to);
        until = smaller(until, runs[i].until);
    }
    if (until == 0) {
        return false;
    }
    if (has_touch(step) && to <= noticed_at(projectile, until)) {
        glide_into_contact(step);
        return true;
    }
    lsi_footing left = {.count = 0};
    ls_vec3 sunk = zero_vector();
    for (int i = 0; i < footing->count; i++) {
        bool ends = runs[i].until == until && until <= to;
        if (!(ends && (runs[i].is_sharp || is_stepped(projectile)))) {
            left.holds[left.count++] = footing->holds[i];
            sunk = add_scaled(sunk, footing->holds[i].normal, -runs[i].gap / footing->count);
        }
    }
    glide_until(step, until <= to ? noticed_at(projectile, until) : to, &left);
    for (int i = 0; i < footing->count; i++) {
        if (runs[i].until == until && until <= to && runs[i].is_sharp) {
            /* Past a sharp edge the open side is under the face's plane. Any face there is buried
             * in a wall. */
            come_off(&step->walk->slider.departure, scaled(footing->holds[i].normal, -1));
        }
    }
    /* So that rounding does not pile up from piece to piece. */
    step->walk->leg.start.position = add(step->walk->leg.start.position, sunk);
    step->walk->slider.swerve = zero_vector();
    step->walk->slider.haste = 1;
    return true;
}

static bool is_shortest(move *step) {
    lsi_piece *piece = &step->glide.piece;
    double travel = largest_component(piece_state(piece, piece->to).position);
    double size = piece->prior_size + step->flight->bounce.radius;
    double blur = SHORTEST_BLURS * (piece->place_skin + step->glider.footing.holds[0].hover);
    return is_stepped(piece->projectile) ||
           travel <= step->walk->slider.haste * larger(SHORTEST_STRIDE * size, blur);
}

/* Shortens the glide until its faces turn little in it, or it is plain that they are gone. */
static bool glide_on_curves(move *step) {
    const ls_projectile *projectile = step->flight->projectile;
    lsi_slider *slider = &step->walk->slider;
    double stride = is_stepped(projectile) ? step_of(projectile) : slider->stride;
    for (;;) {
        lsi_bend bend;
        lsi_glide_on(&step->glider, stride, &step->glide);
        if (!sweep_glide(step)) {
            return false;
        }
        if (stops_sunk(step)) {
            return true;
        }
        lsi_piece *piece = &step->glide.piece;
        bool touches = has_touch(step);
        if (touches && step->sweep.touch.time == 0) {
            glide_into_contact(step);
            return true;
        }
        /* The way to a contact needs ground under it too. */
        lsi_sweep clear = step->sweep;
        clear.touch.time = LSI_INFINITY;
        double whole = piece->to;
        piece->to = smaller(step->sweep.touch.time, whole);
        if (!lsi_find_bend(&step->glider, &step->glide, &clear, &bend)) {
            return false;
        }
        bool holds = bend.footing.count == step->glider.footing.count;
        if (!holds && !is_shortest(step)) {
            stride = piece->to * clamped(WANTED_TURN / bend.turn, LEAST_STRIDE_CUT, 0.5);
            continue;
        }
        piece->to = whole;
        if (touches) {
            glide_into_contact(step);
            return true;
        }
        if (holds) {
            lsi_bend_glide(&step->glider, &bend, &step->glide);
        }
        slider->swerve = holds ? bend.swerve : zero_vector();
        slider->haste = holds ? 1 : smaller(HASTENING * slider->haste, LS_LARGEST);
        slider->stride = stride * clamped(WANTED_TURN * whole / (bend.turn * stride), 0.5, 2);
        if (step->glider.footing.holds[0].hover > 0) {
            slider->stride = smaller(slider->stride, LSI_RESOLUTION);
        }
        glide_until(step, whole, &bend.footing);
        return true;
    }
}

static bool stays_put(const lsi_piece *piece) {
    for (int power = piece_degree(piece); power > 0; power--) {
        if (!is_zero(piece->terms[power])) {
            return false;
        }
    }
    return true;
}

static bool glide_on(move *step) {
    lsi_walk *walk = step->walk;
    const lsi_footing *footing = &step->glider.footing;
    double longest = larger(step->flight->projectile->def.lifetime, walk->leg.time);
    lsi_glide_on(&step->glider, longest, &step->glide);
    lsi_piece *piece = &step->glide.piece;
    if (piece->ends == LSI_INFINITY) {
        walk->slider.is_at_rest = true;
        return true;
    }
    if (stays_put(piece)) {
        lsi_walk_from(walk, piece, piece->to, zero_vector(), step->glide.end);
        return true;
    }
    if (footing->holds[0].hover == 0 && is_zero(walk->slider.swerve)) {
        if (!sweep_glide(step)) {
            return false;
        }
        if (stops_sunk(step)) {
            return true;
        }
        if (step->sweep.touch.time == 0) {
            glide_into_contact(step);
            return true;
        }
        if (glide_on_flats(step)) {
            return true;
        }
    }
    return glide_on_curves(step);
}

static bool move_on(move *step) {
    const ls_flight *flight = step->flight;
    lsi_walk *walk = step->walk;
    lsi_slider *slider = &walk->slider;
    if (slider->is_at_rest) {
        walk->leg.start.velocity = zero_vector();
        lsi_leg_coast(flight->projectile, &walk->leg, &step->glide.piece);
        return true;
    }
    if (walk->leg.pieces > 0 || slider->footing.count == 0) {
        return fly_on(step);
    }
    lsi_push push = lsi_push_at(flight, walk->leg.start, walk->leg.time, step->budget);
    if (!is_sane_vector(push.of_velocity)) {
        return false;
    }
    lsi_footing pressed = lsi_pressed_footing(&slider->footing, push.of_velocity);
    step->glider =
        (lsi_glider){flight, &walk->leg, walk->spin, pressed, push, slider->swerve, step->budget};
    return pressed.count > 0 ? glide_on(step) : fly_on(step);
}

bool lsi_slide_next(const ls_flight *flight, lsi_walk *walk, lsi_budget *budget, lsi_piece *piece,
                    ls_contact *contact) {
    move step;
    step.flight = flight;
    step.walk = walk;
    step.budget = budget;
    step.contact = contact;
    if (!move_on(&step) || is_spent(budget)) {
        return false;
    }
    *piece = step.glide.piece;
    walk->slider.reached = piece->ends;
    return is_sane_vector(walk->leg.start.velocity) && is_sane_vector(walk->spin) &&
           isfinite(largest_component(walk->leg.start.position));
}
