/* Compiles collision/: surfaces, and sweeping a ball along a flight. */
#include "collision/convex.c"
#include "collision/heightmap.c"
#include "collision/heightmap_cells.c"
#include "collision/obstacle.c"
#include "collision/surface_kind.c"
#include "collision/surface_table.c"
#include "collision/sweep.c"
