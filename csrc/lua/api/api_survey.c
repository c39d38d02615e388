/* private.gunnery.survey: scores the targets in a gun's range, by distance or by a field. */
#include "../objects/batch_side.h"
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

/* Targets are sifted this many at a time. */
#define BLOCK 128

typedef struct survey {
    lsl_call call;
    ls_vec3 centre;
    double range;
    double sign; /* of a field's score: -1 when the most is best */
    bool by_field, fills_lists;
    int count;
    int best, locked; /* indices of targets, or 0 */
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

/* Tries the entry's own field first, which is quicker. Leaves values on the stack. */
static double field_score(survey *found, int entry, int number) {
    lua_State *L = found->call.L;
    lua_pushvalue(L, SURVEY_FIELD);
    int type = lua_istable(L, entry) ? lsl_rawget(L, entry) : LUA_TNIL;
    if (type == LUA_TNIL) {
        type = lsl_named_field(&found->call, entry, SURVEY_FIELD);
    }
    double value = lua_tonumber(L, -1);
    if (type != LUA_TNUMBER || isnan(value)) {
        lsl_fail(&found->call, "priority needs targets[%d].%s to be a number, got %s", number,
                 lua_tostring(L, SURVEY_FIELD), lsl_describe(&found->call, lua_gettop(L)));
    }
    return found->sign * value;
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

LSI_INLINE double squared_apart(ls_vec3 a, ls_vec3 b) {
    ls_vec3 gap = sub(a, b);
    return dot(gap, gap);
}

/* Lists the places, from `first` up to `end`, of the targets that may be in range: the bodies that
 * are, and everything that is no body. Most of a level's targets are far from any one gun, and one
 * axis can show it. Neither pass branches on a distance, which a processor could not foresee. */
static int list_near(const survey *found, const ls_target *targets, int first, int end,
                     int *places) {
    const ls_vec3 centre = found->centre;
    const double limit = square(found->range);
    int abreast = 0, count = 0;
    for (int place = first; place < end; place++) {
        places[abreast] = place;
        abreast += targets[place].kind != LS_TARGET_BODY ||
                   square(targets[place].as.body.position.x - centre.x) <= limit;
    }
    for (int i = 0; i < abreast; i++) {
        const ls_target *target = &targets[places[i]];
        places[count] = places[i];
        count += target->kind != LS_TARGET_BODY ||
                 squared_apart(target->as.body.position, centre) <= limit;
    }
    return count;
}

static void survey_pack(survey *found) {
    lua_State *L = found->call.L;
    lsl_side side = lsl_read_targets(&found->call, SURVEY_TARGETS);
    ls_targets all = lsl_all_targets(&found->call, &side);
    lsl_rebind(&found->call);
    const int stride = lsl_push_entries(L, &side), entries = lua_gettop(L), total = (int)all.count;
    const double limit = square(found->range);
    for (int first = 0; first < total; first += BLOCK) {
        int places[BLOCK] = {0}, end = total - first < BLOCK ? total : first + BLOCK;
        for (int i = 0, count = list_near(found, all.first, first, end, places); i < count; i++) {
            int number = places[i] + 1;
            double squared =
                squared_apart(position_now(found, &all.first[places[i]], number), found->centre);
            if (squared <= limit && found->by_field) {
                lua_rawgeti(L, entries, stride * places[i] + 1);
                add_score(found, number, field_score(found, entries + 1, number));
                lua_settop(L, entries);
            } else if (squared <= limit) {
                add_score(found, number, sqrt(squared));
            }
        }
    }
    lsl_release(L, &side);
}

/* The arguments are those of the enum above; the two lists, if given, are refilled up to the count.
 * Returns the count, the index with the lowest score, that score, and the locked index's score if
 * that is in range. */
static int survey_targets(lua_State *L) {
    survey found = {lsl_begin(L, "turret:survey", SURVEY_SCORES), .locked_score = (double)NAN};
    found.call.lends = true;
    found.centre = lsl_read_turret(&found.call, "the turret")->base.position;
    found.range = lsl_number(&found.call, SURVEY_RANGE, "range", LSI_UNCHECKED);
    found.by_field = lua_type(L, SURVEY_FIELD) == LUA_TSTRING;
    found.sign = lua_toboolean(L, SURVEY_MOST) ? -1 : 1;
    found.fills_lists = lua_istable(L, SURVEY_INDICES) && lua_istable(L, SURVEY_SCORES);
    found.locked = (int)lua_tointeger(L, SURVEY_LOCKED);

    survey_pack(&found);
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
    lsl_add_private(L, "gunnery", functions);
}
