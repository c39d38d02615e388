/* The options of aim, solutions and the batch calls. */
#ifndef LSL_OPTIONS_ARGUMENT_H
#define LSL_OPTIONS_ARGUMENT_H

#include "bank_argument.h"
#include "hitbox_argument.h"

#define LSL_OPTION(name, ...) LSL_OPTION_##name,
enum {
    LSL_OPTION_into, /* the binding's own; the rest are the core's */
    LSI_AIM_OPTIONS(LSL_OPTION) LSL_OPTION_COUNT
};

typedef struct lsl_option_row {
    enum {
        LSL_INTO_OPTION,
        LSL_NUMBER_OPTION,
        LSL_FLAG_OPTION,
        LSL_CHOICE_OPTION,
        LSL_VECTOR_OPTION,
        LSL_HITBOX_OPTION,
        LSL_BANK_OPTION,
        LSL_SURFACE_OPTION
    } kind;
    size_t offset;              /* of its field in ls_aim_options */
    lsi_range range;            /* of a number */
    ls_aim_mode mode;           /* the one that it picks, or LS_AIM_FIXED_SPEED */
    const char *const *choices; /* ends in NULL */
} lsl_option_row;

extern const char *const lsl_option_names[LSL_OPTION_COUNT + 1];
extern const lsl_option_row lsl_option_rows[LSL_OPTION_COUNT];

/* Stores a number or a choice's place, or switches a flag on. */
LSI_INLINE void lsl_set_option(ls_aim_options *options, const lsl_option_row *row, double value) {
    void *field = (char *)options + row->offset;
    if (row->mode != LS_AIM_FIXED_SPEED) {
        options->mode = row->mode;
        options->value = row->kind == LSL_NUMBER_OPTION ? value : 0;
    } else if (row->kind == LSL_NUMBER_OPTION) {
        *(double *)field = value;
    } else if (row->kind == LSL_FLAG_OPTION) {
        *(bool *)field = true;
    } else {
        *(int *)field = (int)value;
    }
}

/* Which of these a call takes; the others raise. */
enum {
    LSL_TAKES_INTO = 1,
    LSL_TAKES_BEST_EFFORT = 2,
    LSL_TAKES_SLEW = 4,
    LSL_TAKES_BLAST = 8 /* and `weight`, in place of `hitbox` */
};

typedef struct lsl_options {
    ls_aim_options core;
    int into;               /* its stack index, or 0; its type is not checked */
    lsl_surface_room avoid; /* room for one surface */
    lsl_bank_room bank;
    ls_surface hitbox;
    int hitbox_field;  /* the stack index of its name, or 0 */
    int blast, weight; /* their stack indices, or 0; their types are not checked */
} lsl_options;

/* Reads options, which may be nil, and checks them against the projectile. Call it after the other
 * readers, since it takes `planar` from the call's dimension. The values stay on the stack, and
 * `options` must not move. */
void lsl_read_options(lsl_call *call, int index, const ls_projectile *projectile, int takes,
                      lsl_options *options);

/* Gives casting functions the values at these stack indices, so that they can skip those two. */
LSI_INLINE void lsl_tell_casts(lsl_options *options, int shooter, int target) {
    options->avoid.host.shooter = options->bank.surface.host.shooter = shooter;
    options->avoid.host.target = options->bank.surface.host.target = target;
}

/* If `hitbox` names a field, takes it from the target at `index`. A surface stays on the stack. */
LSI_INLINE void lsl_take_hitbox(lsl_call *call, int index, const char *name, lsl_options *options) {
    if (options->hitbox_field) {
        options->core.hitbox =
            lsl_read_hitbox_field(call, index, name, options->hitbox_field, &options->hitbox);
    }
}

#endif
