/* Fields of a game's userdata or cdata, which may raise for a key that it lacks. */
#ifndef LSL_FOREIGN_FIELD_H
#define LSL_FOREIGN_FIELD_H

#include "../support/upvalues.h"

/* Pushes the field, or nil if asking for it raises, and gives its type. */
int lsl_foreign_field(lsl_call *call, int index, lsl_key key);

#endif
