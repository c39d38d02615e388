/* Each width of lanes is compiled by itself. */
#include "pool/screen_4.c"
