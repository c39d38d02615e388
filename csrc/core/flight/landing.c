#include "landing.h"

#include "underfoot.h"

/* Ideal hops never end, but their time does. One that is this share of the flight is the last. */
#define LOWEST_HOP 1e-8

/* So is one of this many skins. */
#define LOWEST_HOP_SKINS 8

/* Once it has landed, a contact that turns it less than this sine is only a change of slope. */
#define GENTLE_TURN 0.5

/* Counts of contacts in one place. */
#define WEDGED 3  /* the ball is held by all of those faces */
#define JAMMED 16 /* it stops for good */

/* A contact this many skins from the last is in the same place. */
#define IN_PLACE 16

/* Bounces that come within this share of an engine's step are a rattle. */
#define RATTLE 0.125

/* A wedge's throat is where it is narrower than this many hovers. */
#define THROAT_HOVERS 4

/* Normals with a lesser cosine than this belong to different sides of a wedge. */
#define OTHER_FACE 0.9

/* Faces whose normals are nearer than this are one. */
#define SAME_FACE 1e-6

void lsi_walk_from(lsi_walk *walk, const lsi_piece *piece, double time, ls_vec3 place,
                   lsi_motion motion) {
    lsi_leg *leg = &walk->leg;
    leg->prior_size = flight_size(piece, (ls_state){place, motion.velocity}, time);
    leg->start = (ls_state){add(piece->origin, place), motion.velocity};
    leg->time = piece->ends;
    leg->pieces = 0;
    walk->spin = motion.spin;
    walk->free.radius = 0;
}

/* The speed of a hop that is too low to follow. Beside a rough face that takes in the hover: each
 * landing there lifts the ball, which would otherwise rattle for ever and gain energy. */
static double faintest_speed(const lsi_slider *slider, const lsi_sweep *sweep, ls_vec3 push) {
    const lsi_touch *touch = &sweep->touch;
    double size = flight_size(sweep->piece, touch->state, touch->time);
    double skin = larger(touch->skin, slider->met[1].hold.hover / 2);
    double height = larger(LOWEST_HOP * size, LOWEST_HOP_SKINS * skin);
    return sqrt(2 * length(push) * height) + LSI_GRAZE * length(touch->state.velocity);
}

/* An engine moves the ball through a step at a velocity that has had the pull for this long. */
static double engine_lead(const ls_projectile *projectile) {
    return is_stepped(projectile) ? step_of(projectile) * projectile->rule.move_push : 0;
}

/* A contact gives the ball the velocity of a whole step, and restarts the engine's clock. One that
 * lands or rattles would gain energy by that, so it keeps only the pull of the time it flew. */
static ls_vec3 landing_velocity(const lsi_walk *walk, const lsi_sweep *sweep, ls_vec3 push) {
    const ls_projectile *projectile = sweep->piece->projectile;
    double time = sweep->touch.time;
    if (time == 0 && sweep->piece->starts_leg) {
        return walk->leg.start.velocity;
    }
    double late = is_stepped(projectile) ? fmod(time, step_of(projectile)) : 0;
    return add_scaled(sweep->touch.state.velocity, push, late - engine_lead(projectile));
}

static bool has_face(const lsi_footing *footing, ls_vec3 normal) {
    for (int i = 0; i < footing->count; i++) {
        if (length(cross(footing->holds[i].normal, normal)) < SAME_FACE &&
            dot(footing->holds[i].normal, normal) > 0) {
            return true;
        }
    }
    return false;
}

/* Adds each earlier face that the ball can keep to by losing a speed of `faintest` at most. */
static void keep_faces(lsi_footing *footing, const lsi_footing *earlier, ls_vec3 velocity,
                       double faintest) {
    for (int i = 0; i < earlier->count && footing->count < LSI_MOST_FOOTHOLDS; i++) {
        if (!has_face(footing, earlier->holds[i].normal)) {
            lsi_footing more = *footing;
            more.holds[more.count++] = earlier->holds[i];
            if (distance(velocity, lsi_along_footing(&more, velocity)) <= faintest) {
                *footing = more;
            }
        }
    }
}

/* Spin that would drive the ball along one face into another is ground away between them. */
static ls_vec3 free_spin(const lsi_footing *footing, ls_vec3 spin) {
    for (int i = 0; i < footing->count; i++) {
        for (int j = 0; j < footing->count; j++) {
            ls_vec3 axis = cross(footing->holds[i].normal, footing->holds[j].normal);
            if (dot(spin, axis) < 0) {
                spin = across(spin, unit_or(axis, zero_vector()));
            }
        }
    }
    return spin;
}

/* In the throat of a wedge with a side that is known only by casts, a step off one face goes into
 * the other. This notes a contact, and gives the way out of both if it is in a throat, or zero. */
static ls_vec3 way_out_of_throat(lsi_slider *slider, const lsi_sweep *sweep) {
    const lsi_touch *touch = &sweep->touch;
    lsi_met_face *met = slider->met;
    if (dot(met[0].hold.normal, touch->normal) < OTHER_FACE) {
        met[1] = met[0];
    }
    met[0] = (lsi_met_face){{touch->normal, hover_over(touch)},
                            add(sweep->piece->origin, touch->state.position)};
    slider->rough = met[0].hold.hover > 0 ? met[0] : slider->rough;
    double facing = dot(met[0].hold.normal, met[1].hold.normal);
    double width = dot(sub(met[0].place, met[1].place), met[1].hold.normal);
    bool is_throat =
        facing < 0 && fabs(width) < THROAT_HOVERS * larger(met[0].hold.hover, met[1].hold.hover);
    return is_throat ? unit_or(add(met[0].hold.normal, met[1].hold.normal), zero_vector())
                     : zero_vector();
}

/* With no rebound the ball meets all its faces at once, and goes on along those that stop it. */
static lsi_motion settle(const ls_bounce_def *bounce, lsi_slider *slider, const lsi_touch *touch,
                         lsi_motion motion, double faintest) {
    lsi_footing met = {{{touch->normal, hover_over(touch)}}, 1};
    lsi_footing all = met;
    keep_faces(&all, &slider->footing, zero_vector(), 0);
    motion = lsi_rebound(bounce, 0, touch->normal, motion);
    lsi_footing stopping = lsi_pressed_footing(&all, motion.velocity);
    motion.velocity = lsi_along_footing(&stopping, motion.velocity);
    keep_faces(&met, &all, motion.velocity, slider->stalls < WEDGED ? faintest : LSI_INFINITY);
    slider->footing = met;
    motion.spin = free_spin(&met, motion.spin);
    return motion;
}

static bool rebounds(const ls_flight *flight, const lsi_walk *walk, const lsi_touch *touch,
                     ls_vec3 push, double faintest) {
    const ls_bounce_def *bounce = &flight->bounce;
    double speed = -bounce->restitution * dot(touch->state.velocity, touch->normal);
    /* An engine's first step takes this much off the rebound before it moves the ball. */
    double taken = engine_lead(flight->projectile) * larger(-dot(push, touch->normal), 0);
    return walk->bounces + 1 < bounce->max_bounces &&
           speed > larger(bounce->rest_speed, taken + faintest);
}

static void depart(lsi_walk *walk, const lsi_sweep *sweep, bool has_moved) {
    lsi_departure *departure = &walk->slider.departure;
    const lsi_footing *footing = &walk->slider.footing;
    ls_vec3 side = lsi_open_side(walk, sweep);
    for (int i = 0; i < footing->count; i++) {
        side = side_in_front(side, footing->holds[i].normal, largest_component(side));
    }
    departure->side = side;
    if (has_moved || is_zero(departure->came_off)) {
        departure->came_from = scaled(sweep->touch.state.velocity, -1);
    }
    departure->came_off = sweep->touch.normal;
}

void lsi_land(const ls_flight *flight, lsi_walk *walk, const lsi_sweep *sweep,
              const lsi_arrival *arrival) {
    const ls_bounce_def *bounce = &flight->bounce;
    const lsi_touch *touch = &sweep->touch;
    lsi_slider *slider = &walk->slider;
    bool has_moved = largest_component(touch->state.position) > IN_PLACE * touch->skin;
    slider->stalls = has_moved ? 0 : slider->stalls + 1;
    slider->footing = has_moved ? arrival->footing : slider->footing;
    depart(walk, sweep, has_moved);

    ls_vec3 throat = way_out_of_throat(slider, sweep);

    double faintest = faintest_speed(slider, sweep, arrival->push);
    bool hops = rebounds(flight, walk, touch, arrival->push, faintest);
    lsi_motion motion = arrival->motion;
    double closing = -dot(motion.velocity, touch->normal);
    bool is_gentle = closing <= larger(GENTLE_TURN * length(motion.velocity), faintest);
    walk->bounces += walk->bounces < bounce->max_bounces &&
                     (hops || !(slider->has_landed && (is_gentle || !has_moved)));
    ls_vec3 place = touch->state.position;
    bool is_rattling = walk->slider.reached > 0 && sweep->piece->starts_leg &&
                       touch->time < RATTLE * step_of(flight->projectile);
    if (arrival->footing.count == 0 && (!hops || is_rattling)) {
        motion.velocity = landing_velocity(walk, sweep, arrival->push);
    }
    if (hops) {
        motion = lsi_rebound(bounce, bounce->restitution, touch->normal, motion);
        lsi_footing earlier = slider->footing;
        slider->footing.count = slider->stalls = 0;
        keep_faces(&slider->footing, &earlier, motion.velocity, faintest);
    } else {
        motion = settle(bounce, slider, touch, motion, faintest);
        /* One that keeps meeting a face without moving is lifted clear of rounding. */
        double lift = hover_over(touch) + (slider->stalls >= WEDGED ? touch->skin / 2 : 0);
        ls_vec3 way = is_zero(throat) ? lsi_way_off_footing(&slider->footing) : throat;
        place = add(place, hover_over(touch) > 0
                               ? lsi_free_lift(sweep, bounce->surface, place, scaled(way, lift))
                               : scaled(way, lift));
        slider->departure.came_from = way_off_rough(&slider->footing);
    }
    if (!is_zero(throat)) {
        slider->departure.came_from = throat;
    }
    motion.velocity = lsi_along_footing(&slider->footing, motion.velocity);
    slider->has_landed = !hops;
    slider->is_at_rest = slider->stalls >= JAMMED;
    slider->swerve = zero_vector();
    slider->stride = LSI_RESOLUTION;
    lsi_walk_from(walk, sweep->piece, touch->time, place, motion);
}
