/* Compiles support/: what every binding rests on: types, upvalues, errors and callbacks. */
#include "support/callback.c"
#include "support/classes.c"
#include "support/errors.c"
#include "support/kinds.c"
#include "support/plain_tables.c"
#include "support/types.c"
#include "support/upvalues.c"
#include "support/values.c"
