/* Compiles read/: reading a game's numbers, vectors and tables of keys. */
#include "read/foreign_field.c"
#include "read/read_engine.c"
#include "read/read_keys.c"
#include "read/read_simple.c"
#include "read/read_vector.c"
