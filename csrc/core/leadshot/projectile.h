/* How a shot flies. */
#ifndef LEADSHOT_PROJECTILE_H
#define LEADSHOT_PROJECTILE_H

#include "drag.h"

/* The most steps that a stepped engine's lifetime may hold. */
#define LS_MAX_STEPS 1000000

/* The order of a step's three actions: v += h * a, v *= k, and p += h * v. */
typedef enum ls_order {
    LS_EXACT, /* continuous physics: no steps */
    LS_ACCELERATE_DAMP_MOVE,
    LS_DAMP_ACCELERATE_MOVE,
    LS_ACCELERATE_MOVE_DAMP,
    LS_DAMP_MOVE_ACCELERATE,
    LS_MOVE_ACCELERATE_DAMP,
    LS_MOVE_DAMP_ACCELERATE
} ls_order;

/* k, for damping c and step h. */
typedef enum ls_damping_rule {
    LS_DAMPING_RATIONAL, /* 1 / (1 + hc) */
    LS_DAMPING_LINEAR,   /* 1 - hc */
    LS_DAMPING_POWER,    /* (1 - c)^h */
    LS_DAMPING_EXP       /* e^(-hc) */
} ls_damping_rule;

typedef struct ls_engine {
    ls_order order;
    ls_damping_rule damping;
} ls_engine;

/* Looks up "exact", "love", "godot" and the rest. False for an unknown name. */
LS_API bool ls_engine_named(const char *name, ls_engine *engine);

/* The known names, from index 0; NULL past the last. */
LS_API const char *ls_engine_name(int index);

/* A further acceleration; `time` counts from launch. */
typedef ls_vec3 ls_force_fn(void *context, ls_vec3 position, ls_vec3 velocity, double time);

typedef enum ls_thrust_along {
    LS_ALONG_HEADING, /* the direction of the barrel at launch */
    LS_ALONG_VELOCITY /* or the heading, while that is zero */
} ls_thrust_along;

typedef struct ls_projectile_def {
    double speed;          /* at the muzzle, or LS_UNSET; infinity is a beam */
    ls_vec3 gravity;       /* up is against it */
    ls_vec3 acceleration;  /* a further constant one */
    double damping;        /* -damping * v */
    double quadratic_drag; /* -quadratic_drag * |v - wind| * (v - wind) */
    ls_vec3 wind;
    ls_vec3 magnus; /* magnus x (v - wind) */
    ls_force_fn *force;
    void *force_context; /* may be changed in a finished projectile */
    double inherit;      /* the share of the shooter's velocity that is added at launch */
    double lifetime;     /* LS_UNSET: 600, or LS_MAX_STEPS steps if that is shorter */
    ls_engine engine;
    double step;       /* LS_UNSET with LS_EXACT */
    double max_speed;  /* the engine's cap, or LS_UNSET */
    double work_limit; /* for one call, in units of about a microsecond, or LS_UNSET */
    double radius;     /* it is a ball, for obstacles and bounces... */
    ls_vec3 size;      /* ...or an upright box of this full size */

    /* In a step, the first two are part of the acceleration, as of its start. The next three act in
     * this order, just before the move. */
    double thrust;       /* an acceleration, while the motor burns */
    double fall_gravity; /* gravity is this many times as strong while it moves along gravity */
    double braking;      /* it loses this much speed a second, until it stops */
    double speed_clamp;  /* its speed is cut to this, or LS_UNSET */
    double fall_clamp;   /* and its speed along gravity to this, or LS_UNSET */
    double burn;         /* in seconds from launch; LS_UNSET is always */
    ls_thrust_along thrust_along;
    ls_drag_curve drag_curve; /* in place of quadratic_drag, if it has points */
} ls_projectile_def;

/* Private: one step of an engine, as v' = keep * v + push * h * a, moving by
 * h * (move_keep * v + move_push * h * a). */
typedef struct lsi_step_rule {
    double keep, push, move_keep, move_push;
    double decay;       /* -log(keep) */
    double decay_ratio; /* decay / (1 - keep) */
    double decay_curve; /* (e^-decay - 1 + decay) / decay^2 */
    double per_second;
} lsi_step_rule;

/* Plain data: it may be copied. */
typedef struct ls_projectile {
    ls_projectile_def def; /* as given, with the lifetime filled in */

    /* Private. */
    ls_vec3 pull;     /* gravity + acceleration */
    ls_vec3 up;       /* unit, or zero without gravity */
    ls_vec3 terminal; /* the velocity that drag settles to */
    lsi_step_rule rule;
    unsigned promises;
    bool has_phases;
    double strongest_pull;          /* rising or falling */
    double burn;                    /* up to a whole step */
    double speed_clamp, fall_clamp; /* infinite if not set */
    double least_drag, most_drag;
    double typical_drag; /* for estimates */
} ls_projectile;

LS_API ls_projectile_def ls_projectile_defaults(void);

/* NULL if the definition is sound, else a static sentence that names the keys at fault. */
LS_API const char *ls_projectile_check(const ls_projectile_def *def);

LS_API ls_status ls_projectile_init(ls_projectile *projectile, const ls_projectile_def *def);

/* NULL if the engine's step is stable for a launch at this world velocity, else why not. */
LS_API const char *ls_launch_check(const ls_projectile *projectile, ls_vec3 velocity);

/* `quadratic_drag` for a round body. Air at sea level has a density of 1.225 kg/m^3. */
LS_API double ls_drag_from_shape(double mass, double diameter, double coefficient, double density);

/* `quadratic_drag` for a body that falls at this speed under gravity of this strength. */
LS_API double ls_drag_from_terminal_speed(double terminal_speed, double gravity);

#endif
