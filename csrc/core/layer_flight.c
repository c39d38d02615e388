/* Compiles flight/: whole flights, with their bounces. */
#include "flight/bounce.c"
#include "flight/catch.c"
#include "flight/flight.c"
#include "flight/flight_cache.c"
