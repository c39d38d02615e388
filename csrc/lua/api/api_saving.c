/* private.saving: the state of trackers and turrets as plain tables, for lua/leadshot/saving.
 *
 * Each named part of the state is a list of numbers. The names, and the order within each list, are
 * format 1 of a saved game: a change to them needs a new format, and a reader for this one. */
#include "../objects/tracker_object.h"
#include "../objects/turret_object.h"
#include "../read/read_simple.h"
#include "../support/classes.h"
#include "../support/errors.h"
#include "../support/types.h"
#include "areas.h"

/* A run of doubles within a struct, of which the first `count` items are in use. */
typedef struct saved_part {
    const char *name;
    void *numbers;
    int item_size, room; /* in doubles, and in items */
    int *count;          /* or NULL, if it is always full */
} saved_part;

static int doubles_in(size_t bytes) {
    return (int)(bytes / sizeof(double));
}

#define WHOLE_PART(name, member)                                                                   \
    { name, &(member), doubles_in(sizeof(member)), 1, NULL }
#define LIST_PART(name, array, count)                                                              \
    { name, array, doubles_in(sizeof((array)[0])), LSL_COUNT(array), count }

typedef void part_visitor(lsl_call *call, const saved_part *parts, int count);

/* Pushes a table of the parts. */
static void write_saved_parts(lsl_call *call, const saved_part *parts, int count) {
    lua_State *L = call->L;
    lua_createtable(L, 0, count);
    for (const saved_part *part = parts; part < parts + count; part++) {
        int size = part->item_size * (part->count ? *part->count : part->room);
        lua_createtable(L, size, 0);
        for (int i = 0; i < size; i++) {
            /* Sums over absurd sightings can overflow. */
            lua_pushnumber(L, clamped(((const double *)part->numbers)[i], -DBL_MAX, DBL_MAX));
            lua_rawseti(L, -2, i + 1);
        }
        lua_setfield(L, -2, part->name);
    }
}

/* Fills the parts from the table at 2, whose name is at 3. */
static void read_saved_parts(lsl_call *call, const saved_part *parts, int count) {
    lua_State *L = call->L;
    if (!lua_istable(L, 2)) {
        lsl_reject(call, 2, lua_tostring(L, 3), "a table");
    }
    for (const saved_part *part = parts; part < parts + count; part++) {
        const char *name = lua_pushfstring(L, "%s.%s", lua_tostring(L, 3), part->name);
        const char *item_name = lua_pushfstring(L, "%s[%%d]", name);
        lua_pushstring(L, part->name);
        lua_rawget(L, 2);
        int list = lua_gettop(L), most = part->item_size * part->room;
        int size = lsl_list(call, list, name, most);
        if (part->count ? size % part->item_size != 0 : size != most) {
            lsl_fail(call, "%s is cut short, at %d numbers", name, size);
        }
        lsl_read_numbers(call, list, item_name, &call->items[0], LSI_FINITE, size, part->numbers);
        if (part->count) {
            *part->count = size / part->item_size;
        }
        lua_pop(L, 3);
    }
}

/* The tracker, and its whole numbers as doubles. */
typedef struct saved_tracker {
    ls_tracker core;
    double dimension, leader;
    int replay_count;
} saved_tracker;

static void visit_tracker(lsl_call *call, saved_tracker *saved, part_visitor *visit) {
    ls_tracker *tracker = &saved->core;
    lsi_model_scores *scores = &tracker->scores;
    const saved_part parts[] = {
        WHOLE_PART("dimension", saved->dimension),
        WHOLE_PART("horizon", tracker->def.horizon),
        WHOLE_PART("given_noise", tracker->def.noise),
        WHOLE_PART("time", tracker->time),
        LIST_PART("fixes", tracker->sightings, &tracker->sighting_count),
        WHOLE_PART("noise", tracker->noise),
        WHOLE_PART("fits", tracker->fits),
        WHOLE_PART("trail_step", tracker->trail.step),
        WHOLE_PART("trail_end", tracker->trail.end),
        WHOLE_PART("trail_partial", tracker->trail.partial),
        LIST_PART("trail", tracker->trail.cells, &tracker->trail.count),
        {"replay", &tracker->replay, doubles_in(sizeof tracker->replay), 1, &saved->replay_count},
        WHOLE_PART("leader", saved->leader),
        WHOLE_PART("weight", scores->weight),
        WHOLE_PART("near_enough", scores->near_enough),
        WHOLE_PART("next_review", scores->next_review),
        WHOLE_PART("losses", scores->losses),
        WHOLE_PART("misses", scores->misses),
        LIST_PART("trials", scores->trials, &scores->trial_count),
    };
    visit(call, parts, LSL_COUNT(parts));
}

static int save_tracker(lua_State *L) {
    lsl_call call = lsl_begin(L, "ls.save", 1);
    lsl_motion_data *data = lsl_read_tracker(&call, 1, "the object");
    const ls_tracker *tracker = lsl_tracker_of(data);
    int leader = tracker->scores.leader;
    saved_tracker saved = {*tracker, data->dimension, leader, model_replays(leader)};
    visit_tracker(&call, &saved, write_saved_parts);
    return 1;
}

/* (tracker, saved, name, for_real): without the last, it only checks. */
static int restore_tracker(lua_State *L) {
    lsl_call call = lsl_begin(L, "ls.restore", 4);
    lsl_motion_data *data = lsl_read_tracker(&call, 1, "the object");
    saved_tracker saved = {0};
    visit_tracker(&call, &saved, read_saved_parts);
    saved.core.scores.leader = (int)clamped(saved.leader, -1, LSI_TRACKER_MODELS);
    bool has_dimension = saved.dimension == 2 || saved.dimension == 3;
    if ((saved.core.sighting_count > 0 ? !has_dimension : saved.dimension != 0) ||
        saved.core.scores.leader != saved.leader || !lsi_tracker_resume(&saved.core)) {
        lsl_fail(&call, "%s is damaged: its numbers do not belong together", lua_tostring(L, 3));
    }
    if (lua_toboolean(L, 4)) {
        *lsl_tracker_of(data) = saved.core;
        data->dimension = (int)saved.dimension;
    }
    return 0;
}

typedef struct saved_turret {
    ls_turret_base base;
    ls_angles angles;
    double dimension;
} saved_turret;

static void visit_turret(lsl_call *call, saved_turret *saved, part_visitor *visit) {
    const saved_part parts[] = {
        WHOLE_PART("dimension", saved->dimension),
        WHOLE_PART("position", saved->base.position),
        WHOLE_PART("rotation", saved->base.rotation),
        WHOLE_PART("velocity", saved->base.velocity),
        WHOLE_PART("angular_velocity", saved->base.angular_velocity),
        WHOLE_PART("angles", saved->angles),
    };
    visit(call, parts, LSL_COUNT(parts));
}

static int save_turret(lua_State *L) {
    lsl_call call = lsl_begin(L, "ls.save", 1);
    const ls_turret *turret = lsl_object(&call, 1, "the object", LSL_TURRET);
    saved_turret saved = {turret->base, turret->angles, lsl_turret_dimension(turret)};
    visit_turret(&call, &saved, write_saved_parts);
    return 1;
}

/* A serialiser that rounds may leave an angle this far outside its limits, or a rotation this far
 * from unit length. */
#define SAVED_BLUR 1e-6

static bool is_planar(const ls_turret_base *base) {
    return base->position.z == 0 && base->velocity.z == 0 && base->rotation.x == 0 &&
           base->rotation.y == 0 && base->angular_velocity.x == 0 && base->angular_velocity.y == 0;
}

/* As restore_tracker. */
static int restore_turret(lua_State *L) {
    lsl_call call = lsl_begin(L, "ls.restore", 4);
    ls_turret *turret = lsl_object(&call, 1, "the object", LSL_TURRET);
    saved_turret saved = {0};
    visit_turret(&call, &saved, read_saved_parts);
    const char *name = lua_tostring(L, 3);
    if (saved.dimension != lsl_turret_dimension(turret)) {
        lsl_fail(&call, "%s.dimension is not that of this %dD turret", name,
                 lsl_turret_dimension(turret));
    }
    ls_turret resumed = *turret;
    ls_quat rotation = saved.base.rotation;
    if (!(fabs(ls_quat_dot(rotation, rotation) - 1) < SAVED_BLUR) ||
        (turret->def.planar && !is_planar(&saved.base)) ||
        lsi_turret_resume(&resumed, &saved.base, saved.angles) != LS_OK) {
        lsl_fail(&call, "%s is damaged: its numbers do not belong together", name);
    }
    if (fabs(remainder(resumed.angles.yaw - saved.angles.yaw, 2 * LSI_PI)) > SAVED_BLUR ||
        fabs(resumed.angles.pitch - saved.angles.pitch) > SAVED_BLUR) {
        lsl_fail(&call, "%s.angles are outside this turret's limits", name);
    }
    if (lua_toboolean(L, 4)) {
        *turret = resumed;
    }
    return 0;
}

void lsl_open_saving(lua_State *L) {
    static const luaL_Reg functions[] = {{"save_tracker", save_tracker},
                                         {"restore_tracker", restore_tracker},
                                         {"save_turret", save_turret},
                                         {"restore_turret", restore_turret},
                                         {NULL, NULL}};
    lsl_add_private(L, "saving", functions);
}
