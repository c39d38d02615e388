/* Putting a turret back as a saved game has it. */
#ifndef LSI_TURRET_RESUME_H
#define LSI_TURRET_RESUME_H

#include "../math/vector.h"

/* Places it and sets its angles. The rotation, which must be of unit length, keeps its bits:
 * normalising it again could change them. */
ls_status lsi_turret_resume(ls_turret *turret, const ls_turret_base *base, ls_angles angles);

#endif
