#include "read_engine.h"

#include "../support/errors.h"
#include "read_keys.h"
#include "read_simple.h"

enum {
    ACCELERATE,
    DAMP,
    MOVE,
    ACTION_COUNT
};
static const char *const actions[] = {"accelerate", "damp", "move", NULL};

static const int orders[][ACTION_COUNT] = {[LS_ACCELERATE_DAMP_MOVE] = {ACCELERATE, DAMP, MOVE},
                                           [LS_DAMP_ACCELERATE_MOVE] = {DAMP, ACCELERATE, MOVE},
                                           [LS_ACCELERATE_MOVE_DAMP] = {ACCELERATE, MOVE, DAMP},
                                           [LS_DAMP_MOVE_ACCELERATE] = {DAMP, MOVE, ACCELERATE},
                                           [LS_MOVE_ACCELERATE_DAMP] = {MOVE, ACCELERATE, DAMP},
                                           [LS_MOVE_DAMP_ACCELERATE] = {MOVE, DAMP, ACCELERATE}};

static const char *const rules[] = {[LS_DAMPING_RATIONAL] = "rational",
                                    [LS_DAMPING_LINEAR] = "linear",
                                    [LS_DAMPING_POWER] = "power",
                                    [LS_DAMPING_EXP] = "exp",
                                    NULL};

static ls_order read_order(lsl_call *call, int index) {
    lua_State *L = call->L;
    int given[ACTION_COUNT];
    lsl_list(call, index, "engine.order", ACTION_COUNT);
    for (int i = 0; i < ACTION_COUNT; i++) {
        call->items[0] = i + 1;
        lua_rawgeti(L, index, i + 1);
        given[i] = lsl_choice(call, lua_gettop(L), "engine.order[%d]", actions);
        lua_pop(L, 1);
    }
    for (int order = LS_ACCELERATE_DAMP_MOVE; order <= LS_MOVE_DAMP_ACCELERATE; order++) {
        if (memcmp(given, orders[order], sizeof given) == 0) {
            return (ls_order)order;
        }
    }
    lsl_fail(call, "engine.order must name each action once, got %s, %s, %s", actions[given[0]],
             actions[given[1]], actions[given[2]]);
}

static ls_engine read_custom(lsl_call *call, int index) {
    static const char *const names[] = {"order", "damping", NULL};
    lsl_keys keys = LSL_KEYS_OF(names);
    lsl_read_keys(call, index, "engine", &keys);
    for (int key = 0; names[key]; key++) {
        if (!keys.at[key]) {
            lsl_fail(call, "engine.%s is required", names[key]);
        }
    }
    ls_order order = read_order(call, keys.at[0]);
    return (ls_engine){order,
                       (ls_damping_rule)lsl_choice(call, keys.at[1], "engine.damping", rules)};
}

const char *lsl_read_engine(lsl_call *call, int index, ls_engine *engine) {
    if (lua_istable(call->L, index)) {
        *engine = read_custom(call, index);
        return NULL;
    }
    int count = 0;
    while (ls_engine_name(count)) {
        count++;
    }
    const char **names = lsl_new_userdata(call->L, (size_t)(count + 1) * sizeof *names, 0);
    for (int i = 0; i <= count; i++) {
        names[i] = ls_engine_name(i);
    }
    const char *name = names[lsl_choice(call, index, "engine", names)];
    lua_pop(call->L, 1);
    ls_engine_named(name, engine);
    return name;
}

void lsl_push_engine(lua_State *L, const char *name, ls_engine engine) {
    if (name) {
        lua_pushstring(L, name);
        return;
    }
    lua_createtable(L, 0, 2);
    lua_createtable(L, ACTION_COUNT, 0);
    for (int i = 0; i < ACTION_COUNT; i++) {
        lua_pushstring(L, actions[orders[engine.order][i]]);
        lua_rawseti(L, -2, i + 1);
    }
    lua_setfield(L, -2, "order");
    lua_pushstring(L, rules[engine.damping]);
    lua_setfield(L, -2, "damping");
}
