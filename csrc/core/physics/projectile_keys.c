#include "projectile_keys.h"

/* What each kind of key is in C, how it starts, and when it is sound and when it acts. */
#define NUMBER_FIELD(name) double name;
#define NUMBER_START(field, fallback) (field) = (fallback);
#define NUMBER_IS_SOUND(value, range, fallback) ((value) == (fallback) || is_within(value, range))
#define NUMBER_ACTS(value, fallback) ((value) != (fallback))

#define DRAG_FIELD(name)                                                                           \
    double name;                                                                                   \
    ls_drag_curve drag_curve;
#define DRAG_START NUMBER_START
#define DRAG_IS_SOUND NUMBER_IS_SOUND
#define DRAG_ACTS NUMBER_ACTS

#define CHOICE_FIELD(name) int name;
#define CHOICE_START(field, fallback)
#define CHOICE_IS_SOUND(value, ...)                                                                \
    ((size_t)(value) < sizeof(const char *[]){__VA_ARGS__} / sizeof(const char *) - 1)
#define CHOICE_ACTS NUMBER_ACTS

#define VECTOR_FIELD(name) ls_vec3 name;
#define VECTOR_START(field, fallback)
#define VECTOR_IS_SOUND(value, range, fallback) is_sane_vector(value)
#define VECTOR_ACTS(value, fallback) !is_zero(value)

#define SPIN_FIELD VECTOR_FIELD
#define SPIN_START VECTOR_START
#define SPIN_IS_SOUND VECTOR_IS_SOUND
#define SPIN_ACTS VECTOR_ACTS

#define ENGINE_FIELD(name) ls_engine name;
#define ENGINE_START(field, fallback) (field) = (ls_engine){LS_EXACT, LS_DAMPING_EXP};
#define ENGINE_IS_SOUND(value, range, fallback) true
#define ENGINE_ACTS(value, fallback) ((value).order != LS_EXACT)

#define CALLBACK_FIELD(name)                                                                       \
    ls_force_fn *name;                                                                             \
    void *name##_context;
#define CALLBACK_START(field, fallback)
#define CALLBACK_IS_SOUND(value, range, fallback) true
#define CALLBACK_ACTS(value, fallback) ((value) != NULL)

/* A field with no row would act unseen by the promises, so it must not compile. */
#define KEY_FIELD(name, kind, range, fallback, keeps) kind##_FIELD(name)
struct tabled_keys {
    LSI_PROJECTILE_KEYS(KEY_FIELD)
};
LSI_MUST_HOLD(every_field_of_a_projectile_has_a_row,
              sizeof(struct tabled_keys) == sizeof(ls_projectile_def));

ls_projectile_def ls_projectile_defaults(void) {
    ls_projectile_def def = {0};
#define KEY_START(name, kind, range, fallback, keeps) kind##_START(def.name, fallback)
    LSI_PROJECTILE_KEYS(KEY_START)
    return def;
}

lsi_fault lsi_key_fault(const ls_projectile_def *def) {
#define KEY_CHECK(name, kind, range, fallback, keeps)                                              \
    if (!kind##_IS_SOUND(def->name, range, fallback)) {                                            \
        return fault_in(#name, #name range##_RULE);                                                \
    }
    LSI_PROJECTILE_KEYS(KEY_CHECK)
    return no_fault();
}

unsigned lsi_kept_promises(const ls_projectile_def *def) {
    unsigned kept = LSI_KEEPS_ALL;
#define KEY_KEEPS(name, kind, range, fallback, keeps)                                              \
    if (kind##_ACTS(def->name, fallback)) {                                                        \
        kept &= (unsigned)(keeps);                                                                 \
    }
    LSI_PROJECTILE_KEYS(KEY_KEEPS)
    return def->drag_curve.count != 0 ? kept & (LSI_PHASED | LSI_RESISTIVE | LSI_ONLY_DRAG) : kept;
}
