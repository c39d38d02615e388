/* Checking a turret's definition, and making one from it. */
#ifndef LSI_TURRET_DEF_H
#define LSI_TURRET_DEF_H

#include "../base/fault.h"

/* ls_turret_check, with the keys at fault. */
lsi_fault lsi_turret_fault(const ls_turret_def *def);

#endif
