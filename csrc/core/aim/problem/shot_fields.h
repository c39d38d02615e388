/* The table of a shot's fields, from which the binding makes its tables and the FFI's layout. */
#ifndef LSI_SHOT_FIELDS_H
#define LSI_SHOT_FIELDS_H

#include "../../base/numeric.h"

/* X(name, kind, when), with a row for each field of ls_shot.
 *
 * kind: VECTOR, NUMBER, COUNT (an int), or FLAG, which is only its bit.
 * when: the shots that have it: ALWAYS, FROM_TURRET, FROM_3D_TURRET, or WITH_ a bit of `has`. */
#define LSI_SHOT_FIELDS(X)                                                                         \
    X(origin, VECTOR, ALWAYS)                                                                      \
    X(velocity, VECTOR, ALWAYS)                                                                    \
    X(direction, VECTOR, ALWAYS)                                                                   \
    X(point, VECTOR, ALWAYS)                                                                       \
    X(speed, NUMBER, ALWAYS)                                                                       \
    X(delay, NUMBER, ALWAYS)                                                                       \
    X(time, NUMBER, ALWAYS)                                                                        \
    X(yaw, NUMBER, FROM_TURRET)                                                                    \
    X(pitch, NUMBER, FROM_3D_TURRET)                                                               \
    X(miss, NUMBER, WITH_MISS)                                                                     \
    X(leeway, NUMBER, WITH_LEEWAY)                                                                 \
    X(bounces, COUNT, WITH_BOUNCES)                                                                \
    X(partial, FLAG, WITH_PARTIAL)

#define LSI_VECTOR_SHOT_FIELD(name) ls_vec3 name;
#define LSI_NUMBER_SHOT_FIELD(name) double name;
#define LSI_COUNT_SHOT_FIELD(name) int name;
#define LSI_FLAG_SHOT_FIELD(name)
#define LSI_SHOT_FIELD(name, kind, when) LSI_##kind##_SHOT_FIELD(name)
struct lsi_tabled_shot {
    LSI_SHOT_FIELDS(LSI_SHOT_FIELD)
    unsigned has;
};
LSI_MUST_HOLD(every_field_of_a_shot_has_a_row, sizeof(struct lsi_tabled_shot) == sizeof(ls_shot));

#endif
