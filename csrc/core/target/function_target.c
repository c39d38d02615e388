/* A target whose position the game works out. */
#include "../physics/facts.h"
#include "target_kind.h"

/* The finite difference spans this share of the time, or of the least time if that is more. */
#define DIFFERENCE_SHARE 1e-6
#define LEAST_DIFFERENCE_TIME 0.1

ls_target ls_target_function(ls_position_fn *position, void *context) {
    return (ls_target){.kind = LS_TARGET_FUNCTION, .as.function = {position, context}};
}

static bool function_target_is_sane(const ls_target *target) {
    return target->as.function.position != NULL;
}

static ls_vec3 ask_position(const ls_target *target, double time, lsi_budget *budget) {
    spend(budget, LSI_CALLBACK_TICKS);
    ls_vec3 position = target->as.function.position(target->as.function.context, time);
    return is_sane_vector(position) ? position : vec3((double)NAN, 0, 0);
}

/* The velocity is a finite difference. It looks back where it can: the function need not be defined
 * beyond the lifetime, or before now. */
static ls_state function_target_state(const ls_target *target, double time, ls_vec3 origin,
                                      lsi_budget *budget) {
    ls_vec3 position = ask_position(target, time, budget);
    double stride = DIFFERENCE_SHARE * larger(time, LEAST_DIFFERENCE_TIME);
    double other = time >= stride ? time - stride : time + stride;
    ls_vec3 moved = sub(ask_position(target, other, budget), position);
    return (ls_state){sub(position, origin), scaled(moved, 1 / (other - time))};
}

static double function_target_smooth_until(const ls_target *target, double time, double resolution,
                                           lsi_budget *budget) {
    (void)target, (void)budget;
    return time + sampling_interval(resolution, time);
}
