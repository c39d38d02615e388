/* leadshot: aiming and ballistics for games. C99 and libm.
 *
 * This header and the ones that it includes from leadshot/ are the whole public interface.
 * Every other header beside it, and every name that starts with lsi_, is private.
 *
 * - Doubles, radians, any consistent units. No axis is up unless gravity or a turret says so.
 * - A 2D problem is one whose z components are all zero; its rotations are about +z.
 * - Nothing allocates and nothing is global, so calls on separate objects may run on separate
 *   threads, and a callback may call the library or leave it by longjmp.
 * - Start each _def and _options struct from its _defaults function: later releases add fields.
 *   Fields marked private may change.
 * - A number that is NaN or larger in size than LS_LARGEST gives LS_INVALID.
 */
#ifndef LEADSHOT_H
#define LEADSHOT_H

#include "leadshot/aim.h"
#include "leadshot/base.h"
#include "leadshot/batch.h"
#include "leadshot/drag.h"
#include "leadshot/flight.h"
#include "leadshot/homing.h"
#include "leadshot/lead.h"
#include "leadshot/level.h"
#include "leadshot/pool.h"
#include "leadshot/projectile.h"
#include "leadshot/quat.h"
#include "leadshot/splash.h"
#include "leadshot/surface.h"
#include "leadshot/target.h"
#include "leadshot/tracker.h"
#include "leadshot/turret.h"

#endif
