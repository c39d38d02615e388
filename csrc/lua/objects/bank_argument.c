#include "bank_argument.h"

#include "../read/read_keys.h"
#include "../read/read_simple.h"
#include "../support/errors.h"

const ls_bank *lsl_read_bank(lsl_call *call, int index, ls_vec3 gravity, lsl_bank_room *room) {
    enum {
        SURFACE,
        MOST,
        RESTITUTION,
        FRICTION
    };
    static const char *const names[] = {"surface", "most", "restitution", "friction", NULL};
    if (!lua_istable(call->L, index) || lsl_rawlen(call->L, index) > 0) {
        lsl_reject(call, index, "bank", "a table of keys, such as { surface = level }");
    }
    lsl_keys keys = LSL_KEYS_OF(names);
    lsl_read_keys(call, index, "bank", &keys);
    ls_bank *bank = &room->core;
    *bank = ls_bank_defaults();
    if (!keys.at[SURFACE]) {
        lsl_fail(call, "bank needs a surface, to bounce off");
    }
    if (keys.at[MOST]) {
        bank->most = lsl_integer(call, keys.at[MOST], "bank.most", 0, LS_MAX_BANK_BOUNCES);
    }
    if (keys.at[RESTITUTION]) {
        bank->restitution =
            lsl_number(call, keys.at[RESTITUTION], "bank.restitution", LSI_NOT_NEGATIVE);
    }
    if (keys.at[FRICTION]) {
        bank->friction = lsl_number(call, keys.at[FRICTION], "bank.friction", LSI_NOT_NEGATIVE);
    }
    bank->surface = lsl_read_surface(call, keys.at[SURFACE], "bank.surface", &room->surface);
    lsl_check_surface(call, "bank.surface", bank->surface, gravity);
    return bank;
}
