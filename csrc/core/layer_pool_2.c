/* Each width of lanes is compiled by itself. */
#include "pool/screen_2.c"
