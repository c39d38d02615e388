/* Compiles batch/: many shots at once. */
#include "batch/aim_many.c"
#include "batch/burst_cells.c"
#include "batch/burst_trial.c"
#include "batch/lane_choice.c"
#include "batch/lanes_1.c"
#include "batch/soonest.c"
#include "batch/soonest_bounds.c"
#include "batch/splash.c"
