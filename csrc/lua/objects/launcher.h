/* Who shoots what: the first two arguments of projectile:f(from, ...) or turret:f(projectile, ...).
 */
#ifndef LSL_LAUNCHER_H
#define LSL_LAUNCHER_H

#include "options_argument.h"
#include "projectile_object.h"
#include "shot_table.h"
#include "target_argument.h"
#include "turret_object.h"

/* It points into itself, and so must not move. */
typedef struct lsl_launcher {
    const ls_projectile *projectile;
    const ls_turret *turret; /* or NULL, for a shooter */
    ls_body shooter;
    int index;       /* of the turret or the shooter on the stack */
    int takes;       /* the options that only this launcher takes */
    unsigned extras; /* the fields that only its shots have */
    lsl_projectile_room room;
    ls_turret turret_copy;
} lsl_launcher;

/* Leaves the shooter, or shooters, at 2 for the caller to read. */
LSI_INLINE void lsl_read_projectile_launcher(lsl_call *call, lsl_launcher *from) {
    from->turret = NULL;
    from->projectile = lsl_read_projectile(call, 1, "self", &from->room);
    from->index = 2;
    from->takes = 0;
    from->extras = 0;
}

LSI_INLINE void lsl_read_body_launcher(lsl_call *call, lsl_launcher *from) {
    lsl_read_projectile_launcher(call, from);
    from->shooter = lsl_body(call, 2, "from");
}

LSI_INLINE void lsl_read_turret_launcher(lsl_call *call, lsl_launcher *from) {
    from->turret_copy = *lsl_read_turret(call, "self");
    from->turret = &from->turret_copy;
    from->projectile = lsl_read_projectile(call, 2, "projectile", &from->room);
    from->index = 1;
    from->takes = LSL_TAKES_SLEW;
    from->extras = call->dimension == 3 ? LSL_FROM_TURRET | LSL_FROM_3D_TURRET : LSL_FROM_TURRET;
}

#endif
