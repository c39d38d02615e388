/* Compiles turret/: joints and their geometry. */
#include "turret/joint.c"
#include "turret/kinematics.c"
#include "turret/turret_def.c"
#include "turret/turret_state.c"
