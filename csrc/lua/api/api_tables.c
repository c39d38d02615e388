/* private.tables: the core's tables, for the command's flags and for LuaJIT's versions. Each is a
 * list of rows in the core's order, with a `name` and a `kind` as they are spelled there. */
#include "../objects/options_argument.h"
#include "../objects/shot_table.h"
#include "../support/classes.h"
#include "areas.h"

/* Appends a row to the list on top of the stack, and pushes it. */
static void push_row(lua_State *L, const char *name, const char *kind) {
    lua_newtable(L);
    lua_pushstring(L, name);
    lua_setfield(L, -2, "name");
    lua_pushstring(L, kind);
    lua_setfield(L, -2, "kind");
    lua_pushvalue(L, -1);
    lua_rawseti(L, -3, (int)lsl_rawlen(L, -3) + 1);
}

static void add_key_row(lua_State *L, const char *name, const char *kind, double fallback) {
    push_row(L, name, kind);
    if ((strcmp(kind, "NUMBER") == 0 || strcmp(kind, "DRAG") == 0) && fallback != LS_UNSET) {
        lua_pushnumber(L, fallback);
        lua_setfield(L, -2, "default");
    }
    lua_pop(L, 1);
}

/* Of the last row of the list on top of the stack. `choices` ends in NULL, or is NULL. */
static void set_choices(lua_State *L, const char *const *choices) {
    if (!choices) {
        return;
    }
    lua_rawgeti(L, -1, (int)lsl_rawlen(L, -1));
    lua_newtable(L);
    for (int i = 0; choices[i]; i++) {
        lua_pushstring(L, choices[i]);
        lua_rawseti(L, -2, i + 1);
    }
    lua_setfield(L, -2, "choices");
    lua_pop(L, 1);
}

static void add_option_row(lua_State *L, int option, const char *kind) {
    const lsl_option_row *row = &lsl_option_rows[option];
    const ls_aim_options defaults = ls_aim_defaults();
    const void *field = (const char *)&defaults + row->offset;
    bool is_number = row->kind == LSL_NUMBER_OPTION && row->mode == LS_AIM_FIXED_SPEED;
    add_key_row(L, lsl_option_names[option], kind, is_number ? *(const double *)field : LS_UNSET);
    set_choices(L, row->choices);
}

static void add_field_row(lua_State *L, const char *name, const char *kind, unsigned when) {
    push_row(L, name, kind);
    lua_pushinteger(L, (lua_Integer)when);
    lua_setfield(L, -2, "when");
    lua_pop(L, 1);
}

#define CHOICE_KEY_CHOICES(...) set_choices(L, (const char *const[]){__VA_ARGS__, NULL});
#define NUMBER_KEY_CHOICES(range)
#define DRAG_KEY_CHOICES(range)
#define VECTOR_KEY_CHOICES(range)
#define SPIN_KEY_CHOICES(range)
#define ENGINE_KEY_CHOICES(range)
#define CALLBACK_KEY_CHOICES(range)
#define ADD_KEY(name, kind, range, fallback, ...)                                                  \
    add_key_row(L, #name, #kind, fallback);                                                        \
    kind##_KEY_CHOICES(range)
#define ADD_OPTION(name, kind, ...) add_option_row(L, LSL_OPTION_##name, #kind);
#define ADD_FIELD(name, kind, when) add_field_row(L, #name, #kind, LSL_##when);
#define ADD_STATUS(status, name, ...) add_key_row(L, name, #status, 0);
#define SET_LIST(name, rows)                                                                       \
    lua_newtable(L);                                                                               \
    rows lua_setfield(L, -2, name)

void lsl_open_tables(lua_State *L) {
    lsl_push_private(L, "tables");
    SET_LIST("projectile_keys", LSI_PROJECTILE_KEYS(ADD_KEY));
    SET_LIST("options", LSI_AIM_OPTIONS(ADD_OPTION));
    SET_LIST("shot_fields", LSI_SHOT_FIELDS(ADD_FIELD));
    SET_LIST("statuses", LSI_STATUSES(ADD_STATUS));
}
