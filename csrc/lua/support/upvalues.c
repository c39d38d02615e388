#include "upvalues.h"

#define SPELLING(constant, name) name,
#define SHOT_SPELLING(name, ...) #name,

static const char *const type_names[] = {LSL_TYPES(SPELLING)};
static const char *const key_names[] = {LSL_KEYS(SPELLING) LSI_SHOT_FIELDS(SHOT_SPELLING)};

const char *lsl_type_name(lsl_type type) {
    return type_names[type];
}

const char *lsl_key_name(lsl_key key) {
    return key_names[key];
}

static int get_field(lua_State *L) {
    lua_gettable(L, 1);
    return 1;
}

/* The state and the metatables outlive a reload of the module, so that old objects keep working.
 * The address keeps them apart from those of another copy of the binary. */
static void push_lasting(lua_State *L) {
    lua_pushfstring(L, "leadshot %p", (const void *)type_names);
    lua_pushvalue(L, -1);
    if (lsl_rawget(L, LUA_REGISTRYINDEX) != LUA_TTABLE) {
        lua_pop(L, 1);
        lua_createtable(L, LSL_TYPE_COUNT, 1);
        lsl_state *state = lsl_new_userdata(L, sizeof *state, 1);
        lua_newtable(L);
        lsl_set_anchor(L, lua_gettop(L) - 1);
        *state = (lsl_state){.is_luajit = lsl_is_luajit(L)};
        lua_setfield(L, -2, "state");
        for (int type = 0; type < LSL_TYPE_COUNT; type++) {
            lua_newtable(L);
            lua_rawseti(L, -2, type + 1);
        }
        lua_pushvalue(L, -2);
        lua_pushvalue(L, -2);
        lua_rawset(L, LUA_REGISTRYINDEX);
    }
    lua_remove(L, -2);
}

void lsl_push_upvalues(lua_State *L) {
    luaL_checkstack(L, LSL_UPVALUE_COUNT + LUA_MINSTACK, "leadshot");
    push_lasting(L);
    int lasting = lua_gettop(L);
    lua_getfield(L, lasting, "state");
    lua_newtable(L);
    lua_pushcfunction(L, get_field);
    lsl_push_weak_table(L, "k");
    for (int type = 0; type < LSL_TYPE_COUNT; type++) {
        lua_rawgeti(L, lasting, type + 1);
    }
    for (int key = 0; key < LSL_KEY_COUNT; key++) {
        lua_pushstring(L, key_names[key]);
    }
    lua_remove(L, lasting);
}

void lsl_push_binding(lua_State *L, lua_CFunction function, int own) {
    luaL_checkstack(L, LSL_UPVALUE_COUNT + LUA_MINSTACK, "leadshot");
    for (int upvalue = 1; upvalue <= LSL_UPVALUE_COUNT; upvalue++) {
        lua_pushvalue(L, lua_upvalueindex(upvalue));
    }
    if (own) {
        lua_pushvalue(L, own);
    }
    lua_pushcclosure(L, function, LSL_UPVALUE_COUNT + (own != 0));
}

void lsl_set_functions_with(lua_State *L, const luaL_Reg *functions, int own) {
    for (; functions && functions->name; functions++) {
        lsl_push_binding(L, functions->func, own);
        lua_setfield(L, -2, functions->name);
    }
}

void lsl_set_functions(lua_State *L, const luaL_Reg *functions) {
    lsl_set_functions_with(L, functions, 0);
}

void lsl_set_typed_functions(lua_State *L, lsl_type type, const luaL_Reg *functions) {
    lua_pushinteger(L, type);
    lua_insert(L, -2);
    lsl_set_functions_with(L, functions, lua_gettop(L) - 1);
    lua_remove(L, -2);
}
