/* Entry points that take targets or give shots. A target is a motion's data with the slots `speed`
 * and `distance`, or else NULL with the slot `target`. */
#include "../objects/body_pack.h"
#include "../objects/motion_object.h"
#include "../objects/options_argument.h"
#include "../objects/shot_table.h"
#include "../objects/turret_object.h"
#include "ffi_io.h"

LSI_INLINE void load_target(const lsl_aim_io *io, const lsl_motion_data *motion,
                            ls_target *target) {
    if (motion) {
        *target = lsl_motion_target(motion, io->speed, io->distance);
    } else {
        target->kind = LS_TARGET_BODY;
        target->as.body = lsl_load_body(&io->as.asked.target);
    }
}

LSI_INLINE int target_dimension(const lsl_aim_io *io, const lsl_motion_data *motion) {
    return motion ? motion->dimension : (int)io->dimension;
}

/* A motion's data; speed, distance, time -> position, velocity */
LSL_ENTRY(motion_at) {
    const lsl_motion_data *motion = first;
    ls_target target = lsl_motion_target(motion, io->speed, io->distance);
    ls_state state;
    if (!is_sane_size(io->time) || ls_target_at(&target, io->time, &state) != LS_OK) {
        return LS_INVALID;
    }
    io->dimension = motion->dimension;
    io->position = state.position;
    io->velocity = state.velocity;
    return LS_OK;
}

/* False if the ordinary binding would refuse it. */
LSI_INLINE bool load_hitbox(const lsl_aim_slots *asked, int dimension, ls_surface *hitbox) {
    ls_vec3 size = asked->hitbox;
    if (asked->hitbox_dimension == 0) {
        *hitbox = ls_surface_sphere(zero_vector(), size.x);
        return is_sane_size(size.x);
    }
    *hitbox = lsl_box_hitbox(size);
    return asked->hitbox_dimension == dimension && is_sane_size(size.x) && is_sane_size(size.y) &&
           is_sane_size(size.z);
}

/* How many of them the core has to check, or -1 if the ordinary binding would refuse them. */
LSI_INLINE int load_options(const lsl_aim_slots *asked, int dimension, ls_aim_options *options,
                            ls_surface *hitbox) {
    const lsl_given_options *given = &asked->options;
    int count = 0, picking_speed = 0;
    for (int i = 0; given->pairs[i].option >= 0; i++) {
        int option = (int)given->pairs[i].option;
        if (option == LSL_OPTION_into) {
            continue;
        }
        if (option == LSL_OPTION_hitbox) {
            options->hitbox = hitbox;
            continue;
        }
        const lsl_option_row *row = &lsl_option_rows[option];
        picking_speed += option == LSL_OPTION_arc || row->mode != LS_AIM_FIXED_SPEED;
        if (picking_speed > 1 || option == LSL_OPTION_clearance ||
            !is_within(given->pairs[i].value, row->range)) {
            return -1;
        }
        lsl_set_option(options, row, given->pairs[i].value);
        count++;
    }
    return options->hitbox && !load_hitbox(asked, dimension, hitbox) ? -1 : count;
}

/* Squares, since an absolute value costs the plain-Lua core a branch. */
LSI_INLINE double squared_size(const ls_body *body) {
    return dot(body->position, body->position) + dot(body->velocity, body->velocity) +
           dot(body->acceleration, body->acceleration);
}

/* Puts the shot's `has` in the slot `index`. `bounces` is an int, which Lua cannot read here. */
LSI_INLINE ls_status give_shot(lsl_aim_io *io, ls_status status, bool wants_effort) {
    unsigned has = status == LS_OK ? io->as.shot.has : 0;
    if (wants_effort && status != LS_OK && status != LS_INVALID) {
        has = io->as.shot.has | LS_SHOT_MISS;
    }
    io->index = has;
    return has & LS_SHOT_BOUNCES ? LS_INVALID : status;
}

/* A projectile, a target, and a turret or NULL; shooter, options -> shot */
LSL_AIM_ENTRY(aim) {
    const lsl_projectile *owner = first;
    const ls_projectile *projectile = &owner->core;
    const ls_turret *turret = third;
    int dimension = turret ? lsl_turret_dimension(turret) : (int)io->dimension;
    ls_aim_options options = ls_aim_defaults();
    ls_surface hitbox;
    int option_count = load_options(&io->as.asked, dimension, &options, &hitbox);
    if (option_count < 0 || calls_back(projectile) || target_dimension(io, second) != dimension ||
        (owner->dimension && owner->dimension != dimension)) {
        return LS_INVALID;
    }
    options.planar = dimension == 2;
    io->dimension = dimension;
    ls_target target;
    load_target(io, second, &target);
    if (turret) {
        ls_status status = ls_turret_aim(turret, projectile, &target, &options, &io->as.shot);
        return give_shot(io, status, options.best_effort);
    }
    ls_body shooter = lsl_load_body(&io->as.asked.shooter);
    bool is_sound = option_count == 0 && !second && speed_of_call(projectile, &options) > 0 &&
                    squared_size(&shooter) + squared_size(&target.as.body) < square(LS_LARGEST / 2);
    ls_status status = (is_sound ? lsi_aim_checked : ls_aim)(projectile, &shooter, &target,
                                                             &options, &io->as.shot);
    return give_shot(io, status, options.best_effort);
}

/* A homing and a target; shooter (the missile), index (dt) -> shooter.velocity */
LSL_AIM_ENTRY(steer) {
    ls_target target;
    load_target(io, second, &target);
    ls_body missile = lsl_load_body(&io->as.asked.shooter);
    if (target_dimension(io, second) != io->dimension || !is_sane_vector(missile.acceleration)) {
        return LS_INVALID;
    }
    return ls_homing_steer(first, (ls_state){missile.position, missile.velocity}, &target,
                           io->index, &io->as.asked.shooter.velocity);
}

/* A pack and a target, which it appends. */
LSL_AIM_ENTRY(pack_target) {
    lsl_pack *pack = first;
    int dimension = target_dimension(io, second);
    if (pack->count == pack->room || (pack->dimension && pack->dimension != dimension)) {
        return LS_INVALID;
    }
    ls_target *target = &pack->targets[pack->count];
    load_target(io, second, target);
    if (!(second ? lsi_target_is_sane(target) : is_sane_body(&target->as.body))) {
        return LS_INVALID;
    }
    pack->count++;
    pack->dimension = dimension;
    if (second && !pack->first_mover) {
        pack->first_mover = pack->count;
    }
    return LS_OK;
}

/* A set of shots; index -> shot. A best effort is left to the ordinary binding. */
LSL_AIM_ENTRY(shot_at) {
    const lsl_shot_set *set = first;
    if (!(io->index >= 1 && io->index <= set->count) || io->index != (int)io->index) {
        return LS_INVALID;
    }
    int place = (int)io->index - 1;
    if (set->statuses[place] != LS_OK) {
        return set->best_effort ? LS_INVALID : set->statuses[place];
    }
    io->dimension = set->dimension;
    io->as.shot = set->shots[place];
    return give_shot(io, LS_OK, false);
}
