/* Each width of lanes is compiled by itself. */
#include "batch/lanes_4.c"
