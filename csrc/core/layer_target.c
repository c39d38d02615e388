/* Compiles target/: the kinds of target. */
#include "target/closest_approach.c"
#include "target/path.c"
#include "target/target.c"
