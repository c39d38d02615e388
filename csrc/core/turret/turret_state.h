/* Placing and turning a turret. */
#ifndef LSI_TURRET_STATE_H
#define LSI_TURRET_STATE_H

#include "../math/vector.h"

/* Puts it back as a saved game has it. The rotation, which must be of unit length, keeps its bits:
 * normalising it again could change them. */
ls_status lsi_turret_resume(ls_turret *turret, const ls_turret_base *base, ls_angles angles);

#endif
