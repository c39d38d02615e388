/* A drag curve's userdata. A projectile keeps its own copy of the points. */
#ifndef LSL_DRAG_OBJECT_H
#define LSL_DRAG_OBJECT_H

#include "../support/types.h"

typedef struct lsl_drag_curve {
    ls_drag_curve core;
    ls_drag_point points[];
} lsl_drag_curve;

/* Pushes a curve whose points are still to be filled. */
LSI_INLINE lsl_drag_curve *lsl_new_drag_curve(lua_State *L, int count) {
    lsl_drag_curve *made =
        lsl_new_object(L, LSL_DRAG_CURVE, sizeof *made + (size_t)count * sizeof(ls_drag_point));
    made->core = ls_drag_curve_of(made->points, count);
    return made;
}

/* Copies a curve's points to `room`, in the game's units, and gives the curve that they make. */
LSI_INLINE ls_drag_curve lsl_copy_drag_curve(const ls_drag_curve *curve, ls_drag_point *room) {
    for (int i = 0; i < curve->count; i++) {
        room[i] = (ls_drag_point){curve->points[i].speed * curve->speed_unit,
                                  curve->points[i].drag * curve->drag_unit};
    }
    return ls_drag_curve_of(room, curve->count);
}

LSI_INLINE void lsl_push_drag_curve(lua_State *L, const ls_drag_curve *curve) {
    lsl_copy_drag_curve(curve, lsl_new_drag_curve(L, curve->count)->points);
}

#endif
