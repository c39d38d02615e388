#include "read_simple.h"

#include "../support/errors.h"
#include "../support/types.h"

const char *lsl_wanted_number(lua_State *L, int index, lsi_range range) {
    if (lua_type(L, index) != LUA_TNUMBER) {
        return "a number";
    }
    double number = lua_tonumber(L, index);
    if (range == LSI_SHARE) {
        return "from 0 to 1";
    }
    if (range == LSI_POSITIVE && number <= 0) {
        return "above zero";
    }
    if ((range == LSI_NOT_NEGATIVE || range == LSI_SPEED) && number < 0) {
        return "zero or more";
    }
    if (isfinite(number)) {
        return "no larger in size than 1e50";
    }
    return range == LSI_SPEED || range == LSI_LIMIT ? "a number" : "a finite number";
}

double lsl_number(lsl_call *call, int index, const char *name, lsi_range range) {
    lua_State *L = call->L;
    double number = lua_tonumber(L, index);
    if (lua_type(L, index) != LUA_TNUMBER || !is_within(number, range)) {
        lsl_reject(call, index, name, lsl_wanted_number(L, index, range));
    }
    return number;
}

int lsl_integer(lsl_call *call, int index, const char *name, int least, int most) {
    lua_State *L = call->L;
    double number = lua_tonumber(L, index);
    if (lua_type(L, index) != LUA_TNUMBER || !(number >= least && number <= most) ||
        number != (int)number) {
        lsl_reject(call, index, name,
                   lua_pushfstring(L, "a whole number from %d to %d", least, most));
    }
    return (int)number;
}

bool lsl_boolean(lsl_call *call, int index, const char *name) {
    if (lua_type(call->L, index) != LUA_TBOOLEAN) {
        lsl_reject(call, index, name, "true or false");
    }
    return lua_toboolean(call->L, index);
}

int lsl_choice(lsl_call *call, int index, const char *name, const char *const *choices) {
    lua_State *L = call->L;
    int choice = lsl_find_name(L, index, choices);
    if (choice >= 0) {
        return choice;
    }
    lua_pushfstring(L, "\"%s\"", choices[0]);
    for (int i = 1; choices[i]; i++) {
        lua_pushfstring(L, "%s\"%s\"", choices[i + 1] ? ", " : " or ", choices[i]);
        lua_concat(L, 2);
    }
    lsl_reject(call, index, name, lua_tostring(L, -1));
}

int lsl_list(lsl_call *call, int index, const char *name, int most) {
    lua_State *L = call->L;
    if (!lsl_is_game_table(L, index)) {
        lsl_reject(call, index, name, "a list");
    }
    size_t count = (size_t)lsl_rawlen(L, index);
    if (count > (size_t)most) {
        const char *given = lsl_describe_number(L, (double)count);
        lsl_fail(call, "%s may hold at most %d items, got %s", lsl_spell(call, name, NULL), most,
                 given);
    }
    return (int)count;
}

void lsl_read_numbers(lsl_call *call, int list, const char *name, int *place, lsi_range range,
                      int count, double *numbers) {
    int item = lua_gettop(call->L) + 1;
    for (int i = 0; i < count; i++) {
        *place = i + 1;
        lua_rawgeti(call->L, list, i + 1);
        numbers[i] = lsl_number(call, item, name, range);
        lua_pop(call->L, 1);
    }
}
