/* Structs that hold nothing but doubles, which LuaJIT's compiled code fills as arrays. */
#ifndef LSL_NUMBERS_H
#define LSL_NUMBERS_H

#include "call.h"

#define LSL_MEMBER(type, name) type name;

/* Lua has just stored these one by one, and a wider load would stall until those stores finish. */
LSI_INLINE ls_vec3 lsl_load_vector(const volatile ls_vec3 *at) {
    return vec3(at->x, at->y, at->z);
}

LSI_INLINE ls_quat lsl_load_quat(const volatile ls_quat *at) {
    return (ls_quat){at->x, at->y, at->z, at->w};
}

LSI_INLINE ls_body lsl_load_body(const ls_body *at) {
    return (ls_body){lsl_load_vector(&at->position), lsl_load_vector(&at->velocity),
                     lsl_load_vector(&at->acceleration)};
}

LSI_INLINE bool lsl_is_sane_quat(ls_quat quat) {
    return is_sane_vector(vec3(quat.x, quat.y, quat.z)) && is_sane(quat.w);
}

LSI_INLINE double lsl_given_or(double number, double fallback) {
    return number == LS_UNSET ? fallback : number;
}

#endif
