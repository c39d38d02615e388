/* All that a language binding may use of the core beyond leadshot.h. It is private: a binding is
 * built from the same sources as the core. */
#ifndef LSI_HOST_H
#define LSI_HOST_H

#include "aim/homing/guidance.h"
#include "aim/problem/options.h"
#include "aim/problem/shot_fields.h"
#include "aim/shortcut/lead_inline.h"
#include "aim/solve.h"
#include "base/fault.h"
#include "base/statuses.h"
#include "batch/aim_many.h"
#include "batch/soonest.h"
#include "math/vector.h"
#include "physics/facts.h"
#include "physics/projectile_check.h"
#include "physics/projectile_keys.h"
#include "pool/pool_saving.h"
#include "pool/pool_store.h"
#include "pool/target_cells.h"
#include "target/hitbox.h"
#include "target/target_kind.h"
#include "target/tracker_models.h"
#include "target/tracker_sightings.h"
#include "turret/turret_def.h"
#include "turret/turret_state.h"

#endif
