/* The upvalues that every binding shares. Holding keys and metatables there spares a string
 * look-up on each use. */
#ifndef LSL_UPVALUES_H
#define LSL_UPVALUES_H

#include "plain_tables.h"

/* The module's types, and the names that messages and ls.type give them. */
#define LSL_TYPES(X)                                                                               \
    X(LSL_VEC2, "vec2")                                                                            \
    X(LSL_VEC3, "vec3")                                                                            \
    X(LSL_QUAT, "quat")                                                                            \
    X(LSL_PROJECTILE, "projectile")                                                                \
    X(LSL_DRAG_CURVE, "drag_curve")                                                                \
    X(LSL_MOTION, "motion")                                                                        \
    X(LSL_MOTION_DATA, "motion_data")                                                              \
    X(LSL_TURRET, "turret")                                                                        \
    X(LSL_HOMING, "homing")                                                                        \
    X(LSL_FLIGHT, "flight")                                                                        \
    X(LSL_SURFACE, "surface")                                                                      \
    X(LSL_POOL, "pool")                                                                            \
    X(LSL_BODIES, "bodies")                                                                        \
    X(LSL_SHOTS, "shots")

/* The keys that hot calls look up. The parts of a vector stay in order. */
#define LSL_KEYS(X)                                                                                \
    X(LSL_X, "x")                                                                                  \
    X(LSL_Y, "y")                                                                                  \
    X(LSL_Z, "z")                                                                                  \
    X(LSL_W, "w")                                                                                  \
    X(LSL_VX, "vx")                                                                                \
    X(LSL_VY, "vy")                                                                                \
    X(LSL_VZ, "vz")                                                                                \
    X(LSL_KEY_POSITION, "position")                                                                \
    X(LSL_KEY_VELOCITY, "velocity")                                                                \
    X(LSL_KEY_ACCELERATION, "acceleration")                                                        \
    X(LSL_KEY_MOTION, "motion")                                                                    \
    X(LSL_KEY_PROJECTILE, "projectile")                                                            \
    X(LSL_KEY_TARGET, "target")                                                                    \
    X(LSL_KEY_INTO, "into")                                                                        \
    X(LSL_KEY_INDEX, "__index")

#define LSL_CONSTANT(constant, name) constant,
#define LSL_SHOT_KEY(name, ...) LSL_SHOT_KEY_##name,

typedef enum lsl_type {
    LSL_TYPES(LSL_CONSTANT) LSL_TYPE_COUNT /* also: none of ours */
} lsl_type;

typedef enum lsl_key {
    LSL_KEYS(LSL_CONSTANT) LSI_SHOT_FIELDS(LSL_SHOT_KEY) LSL_KEY_COUNT
} lsl_key;

#define LSL_STATE lua_upvalueindex(1)
#define LSL_CLASSES lua_upvalueindex(2)      /* by name: { metatable, methods, metamethods } */
#define LSL_GETTER lua_upvalueindex(3)       /* function(record, key) return record[key] end */
#define LSL_BARE_VECTORS lua_upvalueindex(4) /* by a game's metatable, weakly: true or false */
#define LSL_METATABLE(type) lua_upvalueindex(5 + (int)(type))
#define LSL_KEY(key) lua_upvalueindex(5 + LSL_TYPE_COUNT + (int)(key))
#define LSL_UPVALUE_COUNT (4 + LSL_TYPE_COUNT + LSL_KEY_COUNT)
#define LSL_OWN_UPVALUE lua_upvalueindex(LSL_UPVALUE_COUNT + 1)

LSI_MUST_HOLD(lua_allows_this_many_upvalues, LSL_UPVALUE_COUNT < 255);

/* One for a Lua state and its coroutines. Its anchor holds the vectors lent to callbacks. */
typedef struct lsl_state {
    bool is_luajit;
    bool overflowed; /* callbacks have nested too deeply, and are unwinding */
    int depth;       /* of callbacks */
} lsl_state;

const char *lsl_type_name(lsl_type type);
const char *lsl_key_name(lsl_key key);

void lsl_push_upvalues(lua_State *L);

/* `own` is the stack index of a value that the function finds at LSL_OWN_UPVALUE, or 0. */
void lsl_push_binding(lua_State *L, lua_CFunction function, int own);

/* These add functions to the table on top of the stack. The list may be NULL. */
void lsl_set_functions(lua_State *L, const luaL_Reg *functions);
void lsl_set_functions_with(lua_State *L, const luaL_Reg *functions, int own);

/* As lsl_set_functions, for functions that serve several types and ask lsl_own_type which. */
void lsl_set_typed_functions(lua_State *L, lsl_type type, const luaL_Reg *functions);

LSI_INLINE lsl_type lsl_own_type(lua_State *L) {
    return (lsl_type)lua_tointeger(L, LSL_OWN_UPVALUE);
}

#endif
