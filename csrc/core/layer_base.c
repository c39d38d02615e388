/* Compiles base/: number rules, faults, statuses and the work budget. */
#include "base/statuses.c"
