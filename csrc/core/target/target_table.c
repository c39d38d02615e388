/* The table of target kinds.
 *
 * A kind is one file, which defines the operations of lsi_target_kind under the kind's name. Its
 * row is made from that name, so a kind that leaves an operation out does not compile. */
#include "target_kind.h"

#include "body_target.c"
#include "flight_target.c"
#include "function_target.c"
#include "path_target.c"
#include "tracker_target.c"
#include "turning_target.c"

#define SAMPLED(name, traits) traits, name##_is_sane, name##_state, name##_smooth_until
#define SAMPLED_KIND(name, traits)                                                                 \
    { SAMPLED(name, traits), NULL, NULL }
#define BOUNDED_KIND(name)                                                                         \
    { SAMPLED(name, LSI_TARGET_BOUNDED), name##_top_speed, name##_floor }

const lsi_target_kind lsi_target_kinds[] = {
    [LS_TARGET_BODY] = BOUNDED_KIND(body_target),
    [LS_TARGET_PATH] = BOUNDED_KIND(path_target),
    [LS_TARGET_TURNING] = BOUNDED_KIND(turning_target),
    [LS_TARGET_FUNCTION] = SAMPLED_KIND(function_target, LSI_TARGET_CALLS_BACK),
    [LS_TARGET_FLIGHT] = SAMPLED_KIND(flight_target, 0),
    [LS_TARGET_TRACKER] = BOUNDED_KIND(tracker_target),
};

const size_t lsi_target_kind_count = sizeof lsi_target_kinds / sizeof *lsi_target_kinds;
