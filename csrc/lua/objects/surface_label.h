/* What a contact is with, as Lua values. The core knows a tag as a number, which stands for a
 * holder: a table that the tagged surface keeps alive. */
#ifndef LSL_SURFACE_LABEL_H
#define LSL_SURFACE_LABEL_H

#include "../support/call.h"

/* A holder's items. It has one or the other. */
enum {
    LSL_TAG_VALUE = 1,
    LSL_TAG_TILES /* a grid's values, by the core's numbers for them */
};

/* Gives a new tag for the holder on top of the stack, which stays there. */
size_t lsl_new_tag(lua_State *L);

/* Pushes the table from tags to their holders. */
void lsl_push_tag_holders(lua_State *L);

/* Pushes the tag, then a tile's column, row and in 3D layer. Gives their number, which may be 0. */
int lsl_push_label(const lsl_call *call, const ls_label *label);

/* Stores those in a new table at a positive index, as `tag`, `column`, `row` and `layer`. */
void lsl_set_label(const lsl_call *call, int table, const ls_label *label);

#endif
