/* aim_many and soonest, and the set of shots. */
#include "../objects/batch_side.h"
#include "../objects/launcher.h"
#include "../read/read_simple.h"
#include "../support/classes.h"
#include "../support/errors.h"
#include "../support/types.h"
#include "areas.h"

typedef struct batch {
    lsl_call call;
    lsl_launcher from;
    lsl_side shooters, targets;
    lsl_options options;
    lsi_watcher watcher;
    bool in_pairs;
    int favourite;                   /* a target to solve before the others, from 1; or 0 */
    int first_shooter, first_target; /* of the part that the core is solving */
} batch;

/* The arguments after the launcher's. */
static void read_batch(batch *b) {
    b->in_pairs = false;
    b->favourite = 0;
    if (!b->from.turret) {
        b->shooters = lsl_read_shooters(&b->call, 2);
    }
    b->targets = lsl_read_targets(&b->call, 3);
    lsl_read_options(&b->call, 4, b->from.projectile,
                     LSL_TAKES_INTO | LSL_TAKES_BEST_EFFORT | b->from.takes, &b->options);
}

static void release_batch(const batch *b) {
    if (!b->from.turret) {
        lsl_release(b->call.L, &b->shooters);
    }
    lsl_release(b->call.L, &b->targets);
}

typedef ls_status solve_fn(const batch *b, ls_shooters shooters, ls_targets part, void *results);

static void tell_casts(void *context, size_t shooter, size_t target) {
    const batch *b = context;
    lua_State *L = b->call.L;
    const lsl_cast_host *host = &b->options.avoid.host;
    if (!b->from.turret) {
        lsl_push_entry(L, &b->shooters, b->first_shooter + (int)shooter + 1);
        lua_replace(L, host->shooter);
    }
    lsl_push_entry(L, &b->targets, b->first_target + (int)target + 1);
    lua_replace(L, host->target);
}

/* Casting functions are told who shoots at whom, as by aim. Pushes the two slots for that. */
static void watch_pairs(batch *b) {
    lua_State *L = b->call.L;
    luaL_checkstack(L, 2 * LUA_MINSTACK, b->call.function);
    lua_pushvalue(L, 1);
    lua_pushnil(L);
    lsl_tell_casts(&b->options, lua_gettop(L) - 1, lua_gettop(L));
    bool may_cast = b->options.core.avoid || b->options.core.bank;
    b->watcher = (lsi_watcher){may_cast ? tell_casts : NULL, b};
}

/* Solves up to `most` of the targets from `first`, and gives how many. In pairs, the shooters are
 * divided along with the targets. */
static int solve_part(batch *b, int first, size_t most, solve_fn *solve, void *results) {
    lua_State *L = b->call.L;
    int top = lua_gettop(L);
    lsl_callback *bound = b->call.callbacks;
    lsl_target room;
    ls_targets part = lsl_next_targets(&b->call, &b->targets, first, &room);
    part.count = part.count < most ? part.count : most;
    if (b->options.hitbox_field && part.count > 0) {
        /* The core takes one hitbox for all, so each target is a part. */
        part.count = 1;
        b->call.items[0] = first + 1;
        lsl_push_entry(L, &b->targets, first + 1);
        lsl_take_hitbox(&b->call, lua_gettop(L), "targets[%d]", &b->options);
    }
    lsl_rebind(&b->call);
    b->first_target = first;
    b->first_shooter = b->in_pairs ? first : 0;
    ls_shooters shooters = {.count = 1};
    if (!b->from.turret) {
        shooters = (ls_shooters){&b->shooters.pack->targets[b->first_shooter].as.body,
                                 b->in_pairs ? part.count : (size_t)b->shooters.pack->count,
                                 sizeof(ls_target)};
    }
    ls_status status = solve(b, shooters, part, results);
    if (status != LS_OK) {
        lsl_refuse(&b->call, status);
    }
    b->call.callbacks = bound;
    lua_settop(L, top);
    return (int)part.count;
}

static void solve_in_parts(batch *b, solve_fn *solve, void *results) {
    watch_pairs(b);
    if (b->favourite) {
        solve_part(b, b->favourite - 1, 1, solve, results);
    }
    int first = 0;
    do {
        first += solve_part(b, first, SIZE_MAX, solve, results);
    } while (first < b->targets.pack->count);
    lua_pop(b->call.L, 2);
}

/* For LS_INVALID. The indices count from 1. */
static LSL_RAISES void fail_pair(batch *b, int shooter, int target) {
    const char *who =
        b->from.turret ? "the turret" : lua_pushfstring(b->call.L, "shooters[%d]", shooter);
    lsl_fail(&b->call, "%s against targets[%d]: %s", who, target,
             lsi_can_be_unstable(b->from.projectile)
                 ? "the shooter moves too fast for quadratic_drag to be stable at this step"
                 : "the numbers grow too large to work with");
}

typedef struct volley {
    ls_shot *shots;
    ls_status *statuses;
} volley;

static ls_status aim_part(const batch *b, ls_shooters shooters, ls_targets part, void *results) {
    const volley *all = results;
    return lsi_aim_many(lsi_lanes_up_to(b->targets.widest), b->watcher, b->from.projectile,
                        shooters, part, &b->options.core, all->shots + b->first_target,
                        all->statuses + b->first_target);
}

/* Pushes the set of `into`, or a new one, and empties it. */
static lsl_shot_set *push_shot_set(batch *b) {
    lua_State *L = b->call.L;
    lsl_shot_set *set;
    if (b->options.into) {
        set = lsl_object(&b->call, b->options.into, "into", LSL_SHOTS);
        lua_pushvalue(L, b->options.into);
    } else {
        set = lsl_new_object(L, LSL_SHOTS, sizeof *set);
        lua_createtable(L, 1, 0);
        lsl_set_anchor(L, lua_gettop(L) - 1);
    }
    *set = (lsl_shot_set){0};
    return set;
}

static int aim_many(lua_State *L) {
    batch b;
    b.call = lsl_begin(L, "projectile:aim_many", 4);
    lsl_read_projectile_launcher(&b.call, &b.from);
    read_batch(&b);
    int shooters = b.shooters.pack->count, targets = b.targets.pack->count;
    if (shooters != targets && shooters != 1 && targets != 1) {
        lsl_fail(&b.call,
                 "%d shooters and %d targets do not pair up; give equal numbers, or one of either",
                 shooters, targets);
    }
    int count = shooters == 1 ? targets : shooters;

    lsl_shot_set *set = push_shot_set(&b);
    int result = lua_gettop(L), holder = result + 1;
    lsl_push_anchor(L, result);
    ls_shot *shots =
        lsl_borrow(L, holder, 1, (size_t)count * (sizeof(ls_shot) + sizeof(ls_status)));
    volley all = {shots, (ls_status *)(shots + count)};
    b.in_pairs = shooters == targets;
    solve_in_parts(&b, aim_part, &all);
    for (int i = 0; i < count; i++) {
        if (all.statuses[i] == LS_INVALID) {
            fail_pair(&b, shooters == 1 ? 1 : i + 1, targets == 1 ? 1 : i + 1);
        }
    }
    release_batch(&b);
    lua_rawseti(L, holder, 1);
    *set = (lsl_shot_set){shots, all.statuses, count, b.call.dimension, b.options.core.best_effort};
    lua_settop(L, result);
    return 1;
}

static int get_shot(lua_State *L) {
    lsl_call call = lsl_begin(L, "shots:get", 3);
    const lsl_shot_set *set = lsl_object(&call, 1, "self", LSL_SHOTS);
    if (set->count == 0) {
        lsl_fail(&call, "there is no shot at index %s: the set is empty", lsl_describe(&call, 2));
    }
    int i = lsl_integer(&call, 2, "index", 1, set->count) - 1;
    int into = lua_isnil(L, 3) ? 0 : 3;
    if (into) {
        lsl_check_into(&call, into, "into");
    }
    /* A copy, since a finalizer may refill the set while the table is being made. */
    ls_shot shot = set->shots[i];
    call.dimension = set->dimension;
    return lsl_push_outcome(&call, set->statuses[i], &shot, set->best_effort, 0, into);
}

static int count_shots(lua_State *L) {
    lsl_call call = lsl_begin(L, "#shots", 1);
    const lsl_shot_set *set = lsl_object(&call, 1, "self", LSL_SHOTS);
    lua_pushinteger(L, set->count);
    return 1;
}

/* Each has a place for every shooter. */
typedef struct picking {
    ls_pick *picks;
    double *work_spent;
} picking;

/* Targets are numbered from 1, so that the core never starts the picks afresh. */
static ls_status pick_in_part(const batch *b, ls_shooters shooters, ls_targets part,
                              void *context) {
    const picking *all = context;
    return lsi_soonest(lsi_lanes_up_to(b->targets.widest), b->watcher, b->from.projectile, shooters,
                       b->from.turret, part, (size_t)b->first_target + 1, &b->options.core,
                       all->picks, all->work_spent);
}

static void pick_targets(batch *b, ls_pick *picks, double *work_spent, int count) {
    for (int i = 0; i < count; i++) {
        picks[i] = (ls_pick){LS_OUT_OF_RANGE, LS_NO_TARGET, 0};
        work_spent[i] = 0;
    }
    solve_in_parts(b, pick_in_part, &(picking){picks, work_spent});
    for (int i = 0; i < count; i++) {
        if (picks[i].status == LS_INVALID) {
            fail_pair(b, i + 1, (int)picks[i].index);
        }
    }
    release_batch(b);
}

/* Pushes into[item], or a new list that becomes it. */
static void push_result_list(batch *b, int item, int count) {
    lua_State *L = b->call.L;
    int into = b->options.into;
    if (into) {
        lsl_check_into(&b->call, into, "into");
        b->call.items[0] = item;
        if (lsl_rawgeti(L, into, item) != LUA_TNIL) {
            lsl_check_into(&b->call, lua_gettop(L), "into[%d]");
            return;
        }
        lua_pop(L, 1);
    }
    lua_createtable(L, count, 0);
    if (into) {
        lua_pushvalue(L, -1);
        lua_rawseti(L, into, item);
    }
}

static int soonest(lua_State *L) {
    batch b;
    b.call = lsl_begin(L, "projectile:soonest", 4);
    lsl_read_projectile_launcher(&b.call, &b.from);
    read_batch(&b);
    int count = b.shooters.pack->count;
    ls_pick *picks = lsl_borrow(L, LSL_SCRATCH_HOLDER, LSL_SCRATCH_RESULTS,
                                (size_t)count * (sizeof(ls_pick) + sizeof(double)));
    int memory = lua_gettop(L), indices = memory + 1, times = memory + 2;
    push_result_list(&b, 1, count);
    push_result_list(&b, 2, count);
    if (lua_rawequal(L, indices, times)) {
        lsl_fail(&b.call, "into[1] and into[2] must be two lists, got the same one twice");
    }
    pick_targets(&b, picks, (double *)(picks + count), count);
    for (int i = 0; i < count; i++) {
        if (picks[i].status == LS_OK) {
            lua_pushinteger(L, (lua_Integer)picks[i].index);
            lua_pushnumber(L, picks[i].time);
        } else {
            lua_pushboolean(L, false);
            lua_pushboolean(L, false);
        }
        lua_rawseti(L, times, i + 1);
        lua_rawseti(L, indices, i + 1);
    }
    lsl_trim_list(L, indices, count);
    lsl_trim_list(L, times, count);
    lsl_return_scratch(L, LSL_SCRATCH_RESULTS, memory);
    return 2;
}

/* A gun gives its own `aim` as the options, then the delay, then the index of the target that it is
 * on. It wants no best effort. A hidden target is dear to solve, so among obstacles the gun's own
 * goes first: its time rules out most of them. */
static int pick_for_turret(lua_State *L, bool is_gun) {
    batch b;
    b.call = lsl_begin(L, "turret:soonest", is_gun ? 6 : 4);
    b.call.lends = true;
    lsl_read_turret_launcher(&b.call, &b.from);
    read_batch(&b);
    if (is_gun) {
        b.options.core.delay = lua_tonumber(L, 5);
        b.options.core.best_effort = false;
        lua_Integer locked = b.options.core.avoid ? lua_tointeger(L, 6) : 0;
        b.favourite = locked > 0 && locked <= b.targets.pack->count ? (int)locked : 0;
    }
    ls_pick pick;
    double work_spent;
    pick_targets(&b, &pick, &work_spent, 1);
    if (pick.status != LS_OK) {
        return lsl_refuse(&b.call, pick.status);
    }
    lua_pushinteger(L, (lua_Integer)pick.index);
    lua_pushnumber(L, pick.time);
    return 2;
}

static int turret_soonest(lua_State *L) {
    return pick_for_turret(L, false);
}

static int gun_soonest(lua_State *L) {
    return pick_for_turret(L, true);
}

void lsl_open_batch(lua_State *L) {
    static const luaL_Reg of_shots[] = {{"get", get_shot}, {NULL, NULL}};
    static const luaL_Reg metamethods[] = {{"__len", count_shots}, {NULL, NULL}};
    static const luaL_Reg of_projectiles[] = {
        {"aim_many", aim_many}, {"soonest", soonest}, {NULL, NULL}};
    static const luaL_Reg of_turrets[] = {{"soonest", turret_soonest}, {NULL, NULL}};
    lsl_define(L, LSL_SHOTS, of_shots, metamethods);
    lsl_add_methods(L, LSL_PROJECTILE, of_projectiles);
    lsl_add_methods(L, LSL_TURRET, of_turrets);

    static const luaL_Reg of_guns[] = {{"soonest", gun_soonest}, {NULL, NULL}};
    lsl_add_private(L, "gunnery", of_guns);
}
