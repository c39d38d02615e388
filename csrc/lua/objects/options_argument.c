#include "options_argument.h"

#include "../read/read_keys.h"
#include "../read/read_simple.h"
#include "../read/read_vector.h"

#define FIELD_AT(name) .offset = offsetof(ls_aim_options, name)
#define NUMBER_ROW(name, value, within) {LSL_NUMBER_OPTION, FIELD_AT(name), .range = (within)},
#define FLAG_ROW(name, ...) {LSL_FLAG_OPTION, FIELD_AT(name)},
#define CHOICE_ROW(name, value, ...)                                                               \
    {LSL_CHOICE_OPTION, FIELD_AT(name), .choices = (const char *const[]){__VA_ARGS__, NULL}},
#define VECTOR_ROW(name, ...) {LSL_VECTOR_OPTION, FIELD_AT(name)},
#define SURFACE_ROW(name, ...) {LSL_SURFACE_OPTION, FIELD_AT(name)},
#define HITBOX_ROW(name, ...) {LSL_HITBOX_OPTION, FIELD_AT(name)},
#define BANK_ROW(name, ...) {LSL_BANK_OPTION, FIELD_AT(name)},
#define MODE_NUMBER_ROW(name, value, within)                                                       \
    {LSL_NUMBER_OPTION, .range = (within), .mode = (value)},
#define MODE_FLAG_ROW(name, value, ...) {LSL_FLAG_OPTION, .mode = (value)},
#define OPTION_ROW(name, kind, range, value, ...) kind##_ROW(name, value, range)
#define OPTION_NAME(name, ...) #name,

const char *const lsl_option_names[] = {"into", LSI_AIM_OPTIONS(OPTION_NAME) NULL};
static const char *const splash_names[] = {"into", LSI_AIM_OPTIONS(OPTION_NAME) "blast", "weight",
                                           NULL};
const lsl_option_row lsl_option_rows[] = {{.kind = LSL_INTO_OPTION}, LSI_AIM_OPTIONS(OPTION_ROW)};

LSI_MUST_HOLD(a_choice_is_stored_as_an_int, sizeof(ls_arc) == sizeof(int));

/* `avoid` has room of its own. Any other surface option that the core gains makes garbage. */
static const ls_surface *read_surface_option(lsl_call *call, int index, int key,
                                             const ls_projectile *projectile,
                                             lsl_options *options) {
    const char *name = lsl_option_names[key];
    lsl_surface_room *room =
        key == LSL_OPTION_avoid ? &options->avoid : lsl_new_userdata(call->L, sizeof *room, 0);
    const ls_surface *surface = lsl_read_surface(call, index, name, room);
    lsl_check_surface(call, name, surface, gravity_of(projectile));
    return surface;
}

/* One that names a field is a point until lsl_take_hitbox. */
static const ls_surface *read_hitbox_option(lsl_call *call, int index, lsl_options *options) {
    if (lua_type(call->L, index) != LUA_TSTRING) {
        return lsl_read_hitbox(call, index, "hitbox", &options->hitbox);
    }
    options->hitbox_field = index;
    options->hitbox = ls_surface_sphere(zero_vector(), 0);
    return &options->hitbox;
}

static void read_option(lsl_call *call, int index, int key, const ls_projectile *projectile,
                        lsl_options *options) {
    const char *name = lsl_option_names[key];
    const lsl_option_row *row = &lsl_option_rows[key];
    void *field = (char *)&options->core + row->offset;
    switch (row->kind) {
    case LSL_INTO_OPTION:
        options->into = index;
        call->lends = true;
        break;
    case LSL_NUMBER_OPTION:
        lsl_set_option(&options->core, row, lsl_number(call, index, name, row->range));
        break;
    case LSL_FLAG_OPTION:
        lsl_set_option(&options->core, row, lsl_boolean(call, index, name));
        break;
    case LSL_CHOICE_OPTION:
        lsl_set_option(&options->core, row, lsl_choice(call, index, name, row->choices));
        break;
    case LSL_VECTOR_OPTION:
        *(ls_vec3 *)field = lsl_vector(call, index, name);
        break;
    case LSL_HITBOX_OPTION:
        options->core.hitbox = read_hitbox_option(call, index, options);
        break;
    case LSL_BANK_OPTION:
        options->core.bank = lsl_read_bank(call, index, gravity_of(projectile), &options->bank);
        break;
    case LSL_SURFACE_OPTION:
        *(const ls_surface **)field = read_surface_option(call, index, key, projectile, options);
        break;
    }
}

static void refuse_untaken(lsl_call *call, const lsl_keys *keys, int takes) {
    if (keys->at[LSL_OPTION_slew] && !(takes & LSL_TAKES_SLEW)) {
        lsl_fail(call, "slew needs a turret: it is an option of turret:aim");
    }
    if (keys->at[LSL_OPTION_hitbox] && (takes & LSL_TAKES_BLAST)) {
        lsl_fail(call, "hitbox cannot go with blast: add the targets' radius to blast instead");
    }
    if (keys->at[LSL_OPTION_into] && !(takes & LSL_TAKES_INTO)) {
        lsl_fail(call, "into is not an option of this call");
    }
    if (keys->at[LSL_OPTION_best_effort] && !(takes & LSL_TAKES_BEST_EFFORT)) {
        lsl_fail(call, "best_effort is not an option of this call");
    }
}

/* The option that picks the mode, or 0. The core sees only the mode, so the binding names them. */
static int find_mode(lsl_call *call, const lsl_keys *keys) {
    int chosen = 0;
    for (int key = 0; key < LSL_OPTION_COUNT; key++) {
        if (!keys->at[key] || lsl_option_rows[key].mode == LS_AIM_FIXED_SPEED) {
            continue;
        }
        if (chosen) {
            lsl_fail(call, "%s and %s each pick the speed; give only one", keys->names[chosen],
                     keys->names[key]);
        }
        if (keys->at[LSL_OPTION_arc]) {
            lsl_fail(call, "arc picks among the shots of one speed, but %s leaves the speed free",
                     keys->names[key]);
        }
        chosen = key;
    }
    return chosen;
}

/* Whether it is a table that holds nothing, or `into` alone, whose stack index it then stores.
 * Otherwise nothing is pushed. */
LSI_INLINE bool read_lone_into(lua_State *L, int index, int *into) {
    if (!lua_istable(L, index)) {
        return false;
    }
    int top = lua_gettop(L);
    lua_pushnil(L);
    if (!lua_getmetatable(L, index)) {
        if (!lua_next(L, index)) {
            return true;
        }
        if (lua_rawequal(L, top + 1, LSL_KEY(LSL_KEY_INTO)) && lua_istable(L, top + 2)) {
            lua_pushvalue(L, top + 1);
            if (!lua_next(L, index)) {
                *into = top + 2;
                return true;
            }
        }
    }
    lua_settop(L, top);
    return false;
}

void lsl_read_options(lsl_call *call, int index, const ls_projectile *projectile, int takes,
                      lsl_options *options) {
    options->core = ls_aim_defaults();
    options->core.planar = call->dimension == 2;
    options->into = options->hitbox_field = options->blast = options->weight = 0;
    bool is_bare = (takes & LSL_TAKES_INTO) && read_lone_into(call->L, index, &options->into);
    call->lends |= options->into != 0;
    /* With no other option, all that can be wrong is a missing speed. */
    if ((is_bare || lua_isnil(call->L, index)) && speed_of_call(projectile, &options->core) > 0) {
        return;
    }

    lsl_keys keys =
        takes & LSL_TAKES_BLAST ? LSL_KEYS_OF(splash_names) : LSL_KEYS_OF(lsl_option_names);
    if (!lua_isnil(call->L, index)) {
        lsl_read_keys(call, index, "options", &keys);
    }
    refuse_untaken(call, &keys, takes);
    if (takes & LSL_TAKES_BLAST) {
        options->blast = keys.at[LSL_OPTION_COUNT];
        options->weight = keys.at[LSL_OPTION_COUNT + 1];
    }
    int mode = find_mode(call, &keys);
    for (int key = 0; key < LSL_OPTION_COUNT; key++) {
        if (keys.at[key]) {
            read_option(call, keys.at[key], key, projectile, options);
        }
    }
    if (keys.at[LSL_OPTION_clearance] && !options->core.avoid) {
        lsl_fail_keys(call, &keys,
                      fault_in("clearance", "clearance needs avoid, the surface to keep clear of"));
    }
    options->core.planar = call->dimension == 2;
    lsi_fault fault = lsi_options_fault(projectile, &options->core);
    if (fault.sentence && mode && speed_of_call(projectile, &options->core) == LSI_INFINITY) {
        lsl_fail(call, "%s leaves the speed free, but a beam's speed is inf", keys.names[mode]);
    }
    if (fault.sentence) {
        lsl_fail_keys(call, &keys, fault);
    }
}
