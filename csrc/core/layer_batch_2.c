/* Each width of lanes is compiled by itself. */
#include "batch/lanes_2.c"
