/* Compiles collision/: surfaces, and sweeping a ball along a flight. */
#include "collision/cast.c"
#include "collision/convex.c"
#include "collision/heightmap.c"
#include "collision/heightmap_cells.c"
#include "collision/heightmap_sweep.c"
#include "collision/obstacle.c"
#include "collision/surface.c"
#include "collision/sweep.c"
