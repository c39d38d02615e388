/* The guidance laws, for callers that have checked their input. */
#ifndef LSI_GUIDANCE_H
#define LSI_GUIDANCE_H

#include "../../base/fault.h"
#include "../../target/target_kind.h"

/* In the order of ls_homing_law. */
#define LSI_HOMING_LAW_NAMES "intercept", "pursuit", "navigation"

/* ls_homing_check, with the key at fault. */
lsi_fault lsi_homing_fault(const ls_homing *homing);

/* As ls_homing_steer. The velocity is unchanged if it is zero, or if the target gives NaN. */
ls_vec3 lsi_homing_steer(const ls_homing *homing, ls_state missile, const ls_target *target,
                         double dt, lsi_budget *budget);

#endif
