/* Reading numbers, switches, choices and the lengths of lists. */
#ifndef LSL_READ_SIMPLE_H
#define LSL_READ_SIMPLE_H

#include "../support/call.h"

double lsl_number(lsl_call *call, int index, const char *name, lsi_range range);
int lsl_integer(lsl_call *call, int index, const char *name, int least, int most);
bool lsl_boolean(lsl_call *call, int index, const char *name);

/* The place of a string in a list that ends in NULL. */
int lsl_choice(lsl_call *call, int index, const char *name, const char *const *choices);

/* The length of a list, which may be no more than `most`. Read its items with lua_rawgeti. */
int lsl_list(lsl_call *call, int index, const char *name, int most);

/* The first `count` items of a list. `*place` is the one of call->items that `name` has for them.
 */
void lsl_read_numbers(lsl_call *call, int list, const char *name, int *place, lsi_range range,
                      int count, double *numbers);

/* What the value should have been, for a message. It names only the rule that is broken. */
const char *lsl_wanted_number(lua_State *L, int index, lsi_range range);

#endif
