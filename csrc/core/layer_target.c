/* Compiles target/: the kinds of target. */
#include "target/closest_approach.c"
#include "target/target_kind.c"
#include "target/target_table.c"
