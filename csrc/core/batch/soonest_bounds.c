#include "soonest_bounds.h"

#include "../aim/problem/bank_option.h"
#include "../physics/travel_bound.h"
#include "../target/hitbox.h"
#include "../target/target_kind.h"

/* Bounds grow by this factor, which is well above the error of any solve. */
#define SLACK 1.0001
#define ROUNDING_SHARE 1e-9

/* A hitbox is touched from this much further off, as if the launcher were that much larger. */
static double hitbox_radius(const lsi_soonest_call *call) {
    const ls_surface *hitbox = call->options.hitbox;
    return hitbox ? lsi_hitbox_of(hitbox, shape_of(call->projectile)).radius : 0;
}

lsi_launcher lsi_body_launcher(const lsi_soonest_call *call, const ls_body *body) {
    ls_state state = body_state(body, call->options.delay);
    double speed =
        length(state.velocity) + length(body->acceleration) * larger(call->options.wait, 0);
    return (lsi_launcher){.body = body,
                          .centre = state.position,
                          .radius = hitbox_radius(call),
                          .inherited = fabs(call->projectile->def.inherit) * speed,
                          .travel = moves_launch(&call->options) ? speed : 0};
}

lsi_launcher lsi_turret_launcher(const lsi_soonest_call *call, const ls_turret *turret) {
    const ls_turret_base *base = &turret->base;
    double radius = length(turret->def.pivot) + length(turret->def.muzzle);
    double muzzle_speed = length(base->velocity) + length(base->angular_velocity) * radius;
    return (lsi_launcher){.turret = turret,
                          .centre = add_scaled(base->position, base->velocity, call->options.delay),
                          .radius = radius + hitbox_radius(call),
                          .inherited = fabs(call->projectile->def.inherit) * muzzle_speed,
                          .travel = moves_launch(&call->options) ? length(base->velocity) : 0};
}

bool lsi_gather_block(const lsi_soonest_call *call, size_t first, int count,
                      lsi_target_block *block) {
    double delay = call->options.delay;
    block->count = (count + LSI_WIDEST - 1) / LSI_WIDEST * LSI_WIDEST;
    for (int i = 0; i < block->count; i++) {
        ls_vec3 place = vec3(LSI_INFINITY, 0, 0);
        double speed = 0, surge = 0;
        const ls_target *target = i < count ? call->targets.first + first + i : NULL;
        if (target && !lsi_target_is_sane(target)) {
            return false;
        }
        if (target && target_body(target)) {
            ls_state state = body_state(&target->as.body, delay);
            place = state.position;
            speed = length(state.velocity);
            surge = length(target->as.body.acceleration) / 2;
        } else if (target) {
            speed = lsi_target_top_speed(target, delay, LS_LARGEST, zero_vector());
            place = speed < LSI_INFINITY
                        ? lsi_target_state(target, delay, zero_vector(), NULL).position
                        : zero_vector();
        }
        block->x[i] = place.x;
        block->y[i] = place.y;
        block->z[i] = place.z;
        block->speed[i] = speed * SLACK;
        block->surge[i] = surge * SLACK;
    }
    return true;
}

/* How far from the launcher's centre a shot can be, this long after the least delay. */
static double range_by(const lsi_soonest_call *call, const lsi_launcher *from, double time) {
    double flight = smaller(time, call->projectile->def.lifetime);
    double speed = call->speed + from->inherited;
    double range = call->options.bank
                       ? lsi_bank_travel_bound(call->projectile, call->options.bank, speed, flight)
                       : lsi_travel_bound(call->projectile, speed, flight);
    double rounding = 64 * DBL_EPSILON * largest_component(from->centre);
    return (range + from->radius + from->travel * time) * SLACK + rounding;
}

void lsi_set_cutoff(const lsi_soonest_call *call, const lsi_launcher *from, const ls_pick *pick,
                    lsi_cutoff *best) {
    bool has_hit = pick->status == LS_OK;
    best->time = has_hit ? pick->time : call->projectile->def.lifetime;
    best->range =
        moves_launch(&call->options) && !has_hit ? LSI_INFINITY : range_by(call, from, best->time);
    best->is_staged = false;
}

bool lsi_stays_away(const lsi_soonest_call *call, const lsi_launcher *from, const ls_target *target,
                    lsi_cutoff *best) {
    static const double share_left[LSI_STAGES + 1] = {1, 0.5, 0.25, 0.1, 0.03, 0};
    if (!(best->range < LSI_INFINITY) || (call->is_quick && target_body(target))) {
        return false;
    }
    double now = call->options.delay, then = now + best->time;
    double travel = lsi_target_top_speed(target, now, then, zero_vector()) * SLACK * best->time;
    if (!(travel < LSI_INFINITY)) {
        return false;
    }
    for (int i = 0; i < LSI_STAGES && !best->is_staged; i++) {
        best->stage_range[i] = range_by(call, from, best->time * (1 - share_left[i + 1]));
    }
    best->is_staged = true;
    double away = length(lsi_target_state(target, then, from->centre, NULL).position);
    for (int i = 0; i < LSI_STAGES; i++) {
        if (!(away > best->stage_range[i] + travel * share_left[i])) {
            return false;
        }
    }
    return true;
}

bool lsi_is_never_reached(const lsi_soonest_call *call, const lsi_launcher *from,
                          const ls_target *target) {
    const ls_projectile *projectile = call->projectile;
    if (!has_height_bound(projectile, call->speed) || moves_launch(&call->options) ||
        call->options.bank) {
        return false;
    }
    double now = call->options.delay;
    double top_speed =
        lsi_target_top_speed(target, now, now + projectile->def.lifetime, zero_vector()) * SLACK;
    if (!(top_speed < LSI_INFINITY)) {
        return false;
    }
    lsi_height_bound *heights = call->heights;
    if (!heights->is_ready) {
        lsi_height_bound_init(heights, projectile, call->speed);
    }

    ls_state state = lsi_target_state(target, now, from->centre, NULL);
    bool is_steady = target_body(target) && is_zero(target->as.body.acceleration);
    double climb =
        is_steady ? dot(state.velocity, heights->up) - top_speed * ROUNDING_SHARE : -top_speed;
    double margin = range_by(call, from, 0) + length(state.position) * ROUNDING_SHARE;
    double speed = (call->speed + from->inherited) * SLACK;
    int last = lsi_height_bound_last_meeting(heights, speed,
                                             dot(state.position, heights->up) - margin, climb);
    if (last < 0 || last == LSI_HEIGHT_BOUND_POINTS) {
        return last < 0;
    }
    double closed = heights->linear[last].coast * speed + top_speed * heights->time[last];
    return length(across(state.position, heights->up)) > closed + margin;
}
