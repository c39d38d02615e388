#include "turret_def.h"

#include "kinematics.h"

/* Loose enough for axes typed with four digits, or read from a float32 model. */
#define SQUARE_ENOUGH 1e-3

/* Beyond this a double no longer holds an angle to the accuracy that shots need. */
#define LARGEST_LIMIT 1000.0

ls_turret_def ls_turret_defaults(bool planar) {
    return (ls_turret_def){
        .forward = planar ? vec3(1, 0, 0) : vec3(0, 0, 1),
        .up = planar ? vec3(0, 0, 1) : vec3(0, 1, 0),
        .yaw = {-LSI_INFINITY, LSI_INFINITY, LSI_INFINITY},
        .pitch = {-LSI_PI / 2, LSI_PI / 2, LSI_INFINITY},
        .planar = planar,
    };
}

static bool has_sound_limits(const ls_joint *joint) {
    return joint->min <= joint->max &&
           (joint->min == -LSI_INFINITY || fabs(joint->min) <= LARGEST_LIMIT) &&
           (joint->max == LSI_INFINITY || fabs(joint->max) <= LARGEST_LIMIT);
}

static ls_turret_def completed(const ls_turret_def *def) {
    ls_turret_def full = *def;
    if (def->planar) {
        full.up = vec3(0, 0, 1);
        full.pitch = (ls_joint){0, 0, LSI_INFINITY};
    }
    return full;
}

lsi_fault lsi_turret_fault(const ls_turret_def *def) {
    ls_turret_def full = completed(def);
    if (!(is_sane_vector(full.pivot) && is_sane_vector(full.muzzle))) {
        return fault_in("pivot muzzle", "pivot and muzzle must be finite");
    }
    if (!(is_sane_vector(full.forward) && is_sane_vector(full.up)) || is_zero(full.forward) ||
        is_zero(full.up)) {
        return fault_in("forward up", "forward and up must be finite and not zero");
    }
    if (fabs(dot(unit_or(full.forward, zero_vector()), unit_or(full.up, zero_vector()))) >
        SQUARE_ENOUGH) {
        return fault_in("forward up", "forward and up must be at right angles");
    }
    if (!has_sound_limits(&full.yaw)) {
        return fault_in("yaw",
                        "yaw needs a min that is no more than its max, both within 1000 radians");
    }
    if (!has_sound_limits(&full.pitch)) {
        return fault_in("pitch",
                        "pitch needs a min that is no more than its max, both within 1000 radians");
    }
    if (!(full.yaw.speed >= 0 && full.pitch.speed >= 0)) {
        return fault_in("yaw pitch", "the speeds of yaw and pitch must not be negative");
    }
    return no_fault();
}

const char *ls_turret_check(const ls_turret_def *def) {
    return lsi_turret_fault(def).sentence;
}

ls_status ls_turret_init(ls_turret *turret, const ls_turret_def *def) {
    if (ls_turret_check(def)) {
        return LS_INVALID;
    }
    ls_turret made = {.def = completed(def), .base = {.rotation = {0, 0, 0, 1}}};
    ls_vec3 up = unit_or(made.def.up, zero_vector());
    ls_vec3 forward = unit_or(across(unit_or(def->forward, zero_vector()), up), zero_vector());
    made.model = (lsi_axes){cross(up, forward), up, forward};
    made.world = made.model;
    made.pivot = along_axes(&made.model, def->pivot);
    made.muzzle = along_axes(&made.model, def->muzzle);
    if (def->planar) {
        made.muzzle = add(made.muzzle, made.pivot);
        made.pivot = zero_vector();
    }
    made.arm_size = length(made.pivot) + length(made.muzzle);
    made.angles = (ls_angles){clamped(0, made.def.yaw.min, made.def.yaw.max),
                              clamped(0, made.def.pitch.min, made.def.pitch.max)};
    *turret = made;
    return ls_turret_set_angles(turret, (ls_angles){0, 0});
}
