/* The areas of the public table. Each is one file of this folder, with a function lsl_open_AREA
 * that adds its part to the module's table, on top of the stack. */
#ifndef LSL_AREAS_H
#define LSL_AREAS_H

#include "../support/kinds.h"

/* clang-format off */
#define LSL_AREAS(X) \
    X(vectors) \
    X(quat) \
    X(lead) \
    X(projectile) \
    X(drag) \
    X(motion) \
    X(tracker) \
    X(turret) \
    X(gunnery) \
    X(survey) \
    X(saving) \
    X(aim) \
    X(homing) \
    X(surface) \
    X(flight) \
    X(flight_queries) \
    X(bodies) \
    X(batch) \
    X(splash) \
    X(pool) \
    X(pool_saving) \
    X(pool_update) \
    X(tables)
/* clang-format on */

#define LSL_DECLARE_AREA(area) void lsl_open_##area(lua_State *L);
LSL_AREAS(LSL_DECLARE_AREA)

/* The kinds of ls.surface, as X(the core's kind, NAME), and of ls.motion. Each is an lsl_kind
 * called lsl_NAME_kind. */
/* clang-format off */
#define LSL_SURFACE_KINDS(X) \
    X(LS_SURFACE_PLANE, plane) \
    X(LS_SURFACE_SPHERE, sphere) \
    X(LS_SURFACE_BOX, box) \
    X(LS_SURFACE_HEIGHTMAP, heightmap) \
    X(LS_SURFACE_LIST, list) \
    X(LS_SURFACE_SEGMENT, segment) \
    X(LS_SURFACE_CAPSULE, capsule) \
    X(LS_SURFACE_POLYGON, polygon) \
    X(LS_SURFACE_MESH, mesh) \
    X(LS_SURFACE_GRID, grid)

#define LSL_MOTION_KINDS(X) \
    X(LS_TARGET_PATH, path) \
    X(LS_TARGET_TURNING, turning) \
    X(LS_TARGET_TRACKER, tracker)
/* clang-format on */

#define LSL_DECLARE_KIND(kind, name) extern const lsl_kind lsl_##name##_kind;
#define LSL_KIND_ROW(kind, name) [kind] = &lsl_##name##_kind,
LSL_SURFACE_KINDS(LSL_DECLARE_KIND)
LSL_MOTION_KINDS(LSL_DECLARE_KIND)

#endif
