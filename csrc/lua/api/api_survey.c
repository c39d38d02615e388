/* private.gunnery.survey: scores the targets that are in a gun's range, by distance or by a field.
 */
#include "../objects/body_pack.h"
#include "../objects/turret_object.h"
#include "../read/read_simple.h"
#include "../read/read_vector.h"
#include "../support/classes.h"
#include "../support/types.h"
#include "areas.h"

enum {
    SURVEY_TURRET = 1,
    SURVEY_TARGETS,
    SURVEY_RANGE,
    SURVEY_FIELD,
    SURVEY_MOST,
    SURVEY_LOCKED,
    SURVEY_INDICES,
    SURVEY_SCORES
};

typedef struct survey {
    lsl_call call;
    ls_vec3 centre;
    double range;
    bool by_field, fills_lists;
    int count, best, locked; /* the last two are indices, or 0 */
    double best_score, locked_score;
} survey;

static ls_vec3 position_now(survey *found, const ls_target *target, int number) {
    ls_state state;
    if (target_body(target)) {
        return target->as.body.position;
    }
    if (ls_target_at(target, 0, &state) != LS_OK) {
        lsl_fail(&found->call, "targets[%d] has no position now", number);
    }
    return state.position;
}

static double field_score(survey *found, int entry, int number) {
    lua_State *L = found->call.L;
    lsl_record record;
    if (!lsl_open_record(L, entry, &record)) {
        lua_pushnil(L);
    } else if (record.kind == LSL_PLAIN || record.kind == LSL_INHERITING) {
        lua_pushvalue(L, SURVEY_FIELD);
        lua_gettable(L, entry);
    } else {
        lua_pushvalue(L, SURVEY_FIELD);
        lsl_index_guarded(&found->call, entry, record.kind == LSL_FOREIGN);
    }
    double value = lua_tonumber(L, -1);
    if (lua_type(L, -1) != LUA_TNUMBER || isnan(value)) {
        lsl_fail(&found->call, "priority needs targets[%d].%s to be a number, got %s", number,
                 lua_tostring(L, SURVEY_FIELD), lsl_describe(&found->call, lua_gettop(L)));
    }
    lua_pop(L, 1);
    return lua_toboolean(L, SURVEY_MOST) ? -value : value;
}

static void add_score(survey *found, int number, double score) {
    lua_State *L = found->call.L;
    if (found->count++ == 0 || score < found->best_score) {
        found->best = number;
        found->best_score = score;
    }
    if (number == found->locked) {
        found->locked_score = score;
    }
    if (found->fills_lists) {
        lua_pushinteger(L, number);
        lua_rawseti(L, SURVEY_INDICES, found->count);
        lua_pushnumber(L, score);
        lua_rawseti(L, SURVEY_SCORES, found->count);
    }
}

static void survey_pack(survey *found) {
    lua_State *L = found->call.L;
    lsl_side side = lsl_read_targets(&found->call, SURVEY_TARGETS);
    ls_targets all = lsl_all_targets(&found->call, &side);
    lsl_rebind(&found->call);
    const ls_vec3 centre = found->centre;
    const double range_squared = square(found->range);
    for (int i = 0; i < (int)all.count; i++) {
        const ls_body *body = target_body(&all.first[i]);
        ls_vec3 gap =
            sub(body ? body->position : position_now(found, &all.first[i], i + 1), centre);
        double squared = dot(gap, gap);
        if (squared <= range_squared && found->by_field) {
            lsl_push_entry(L, &side, i + 1);
            add_score(found, i + 1, field_score(found, lua_gettop(L), i + 1));
            lua_pop(L, 1);
        } else if (squared <= range_squared) {
            add_score(found, i + 1, sqrt(squared));
        }
    }
    lsl_release(L, &side);
}

static bool is_beyond_on_axis(survey *found, lsl_record record, lsl_key key, double centre) {
    return lsl_field(&found->call, record, key) == LUA_TNUMBER &&
           fabs(lua_tonumber(found->call.L, -1) - centre) > found->range;
}

/* Most of a level's targets are far from any one gun, and three fields can show it. Leaves those on
 * the stack. */
static bool is_plainly_beyond(survey *found, int entry) {
    lsl_record record;
    return lsl_open_record(found->call.L, entry, &record) && record.kind <= LSL_INHERITING &&
           (is_beyond_on_axis(found, record, LSL_X, found->centre.x) ||
            is_beyond_on_axis(found, record, LSL_Y, found->centre.y)) &&
           lsl_field(&found->call, record, LSL_KEY_POSITION) == LUA_TNIL &&
           lsl_field(&found->call, record, LSL_KEY_MOTION) == LUA_TNIL;
}

static void survey_list(survey *found) {
    lsl_call *call = &found->call;
    lua_State *L = call->L;
    int count = lsl_list_length(call, SURVEY_TARGETS, "targets"), entry = lua_gettop(L) + 1;
    luaL_checkstack(L, 2 * LUA_MINSTACK, call->function);
    for (int number = 1; number <= count; number++) {
        lua_settop(L, entry - 1);
        lua_rawgeti(L, SURVEY_TARGETS, number);
        if (is_plainly_beyond(found, entry)) {
            continue;
        }
        lsl_target target;
        call->items[0] = number;
        lsl_read_target(call, entry, "targets[%d]", &target);
        lsl_rebind(call);
        double away = distance(position_now(found, &target.core, number), found->centre);
        call->callbacks = NULL;
        if (away <= found->range) {
            add_score(found, number, found->by_field ? field_score(found, entry, number) : away);
        }
    }
}

/* The arguments are those of the enum above; the two lists, if given, are refilled up to the count.
 * Returns the count, the index with the lowest score, that score, and the locked index's score if
 * that is in range. */
static int survey_targets(lua_State *L) {
    survey found = {lsl_begin(L, "turret:survey", SURVEY_SCORES), .locked_score = (double)NAN};
    found.call.lends = true;
    const ls_turret *turret = lsl_object(&found.call, SURVEY_TURRET, "the turret", LSL_TURRET);
    lsl_agree(&found.call, lsl_turret_dimension(turret), "the turret");
    found.centre = turret->base.position;
    found.range = lsl_number(&found.call, SURVEY_RANGE, "range", LSI_UNCHECKED);
    found.by_field = lua_type(L, SURVEY_FIELD) == LUA_TSTRING;
    found.fills_lists = lua_istable(L, SURVEY_INDICES) && lua_istable(L, SURVEY_SCORES);
    found.locked = (int)lua_tointeger(L, SURVEY_LOCKED);

    /* LuaJIT packs a whole list sooner than the C API can look through it. */
    if (lsl_test_object(L, SURVEY_TARGETS, LSL_BODIES) || lsl_values_are_tables(L)) {
        survey_pack(&found);
    } else {
        survey_list(&found);
    }
    lua_pushinteger(L, found.count);
    lua_pushinteger(L, found.best);
    lua_pushnumber(L, found.best_score);
    lua_pushnumber(L, found.locked_score);
    int results = found.count == 0 ? 1 : isnan(found.locked_score) ? 3 : 4;
    lua_pop(L, 4 - results);
    return results;
}

void lsl_open_survey(lua_State *L) {
    static const luaL_Reg functions[] = {{"survey", survey_targets}, {NULL, NULL}};
    lsl_push_private(L, "gunnery");
    lsl_set_functions(L, functions);
    lua_pop(L, 1);
}
