/* The fast path for a straight shot at a steady ball or box, in the open. */
#ifndef LSI_SHORTCUT_HITBOX_H
#define LSI_SHORTCUT_HITBOX_H

#include "../base/numeric.h"

/* False leaves the problem to the general solver. The input must be sane, and have a hitbox. */
bool lsi_shortcut_hitbox(const ls_projectile *projectile, const ls_body *shooter,
                         const ls_target *target, const ls_aim_options *options, ls_shot *shot);

#endif
