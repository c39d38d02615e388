/* Aiming a projectile at a target. */
#ifndef LEADSHOT_AIM_H
#define LEADSHOT_AIM_H

#include "projectile.h"
#include "target.h"

#define LS_MAX_SOLUTIONS 64
#define LS_MAX_BANK_BOUNCES 8

typedef enum ls_arc {
    LS_ARC_ANY,
    LS_ARC_LOW, /* a slightly later hit would need less speed */
    LS_ARC_HIGH /* it would need more */
} ls_arc;

/* What picks the shot. Every mode but the first leaves the speed free, up to the limit. */
typedef enum ls_aim_mode {
    LS_AIM_FIXED_SPEED,
    LS_AIM_TIME,         /* `value` is the flight time */
    LS_AIM_ELEVATION,    /* `value` is the barrel's angle above the horizontal */
    LS_AIM_APEX,         /* the arc tops out `value` above the origin, and hits on the way down */
    LS_AIM_GROUND_SPEED, /* `value` is the horizontal part of the muzzle velocity */
    LS_AIM_LEAST_SPEED,  /* the slowest allowed hit */
    LS_AIM_VARY_SPEED,   /* the earliest allowed hit at any speed */
    LS_AIM_ARRIVAL_SPEED /* `value` is the shot's speed when it hits */
} ls_aim_mode;

/* Bounces that a shot may make on its way, as a flight with the same keys makes them. */
typedef struct ls_bank {
    const ls_surface *surface; /* it blocks the shot after `most` bounces */
    int most;                  /* up to LS_MAX_BANK_BOUNCES */
    double restitution, friction;
} ls_bank;

typedef struct ls_aim_options {
    ls_aim_mode mode;
    ls_arc arc;
    double value;
    double speed; /* in place of the projectile's, or LS_UNSET */
    double delay; /* before launch; with `slew`, the least delay */
    double clearance;
    double resolution;       /* callbacks are sampled this often, or every 2% of the time */
    const ls_surface *avoid; /* or NULL */
    bool best_effort;        /* a refusal still fills the shot: the one that misses least */
    bool slew;               /* turrets only: launch as soon as the joints can get there */
    bool planar;             /* the problem is 2D, which spares calls to `force` */
    double wait; /* launch as soon as a shot hits, up to this long after `delay`; or LS_UNSET */

    /* The target's size, or NULL: a surface with ends, placed relative to its position. Any contact
     * is then a hit, and a shot's `time` and `point` are those of the first. */
    const ls_surface *hitbox;

    /* Limits on the level and the upward part of a free muzzle velocity, or LS_UNSET. */
    double max_ground_speed, max_up_speed;

    /* Or NULL. It needs a fixed speed, elevation or ground speed. */
    const ls_bank *bank;
} ls_aim_options;

/* The bits of a shot's `has`. The lowest two are reserved. */
enum {
    LS_SHOT_MISS = 4,     /* it is allowed, but passes `miss` from the target */
    LS_SHOT_LEEWAY = 8,   /* `leeway` is filled in */
    LS_SHOT_BOUNCES = 16, /* `bounces` is filled in */
    LS_SHOT_PARTIAL = 32  /* `work_limit` ended the search: it hits, but a better shot may exist */
};

typedef struct ls_shot {
    ls_vec3 origin, velocity; /* where to create the projectile, and its world velocity */
    ls_vec3 direction;        /* of the barrel */
    ls_vec3 point;            /* the target at delay + time */
    double speed, delay, time;
    double yaw, pitch; /* from a turret */
    double miss;       /* zero, but for a best effort or with LS_SHOT_MISS */
    double leeway;     /* with a hitbox: the angle by which `direction` may be off */
    int bounces;       /* on the way, for a bank shot */
    unsigned has;      /* LS_SHOT_ bits */
} ls_shot;

LS_API ls_aim_options ls_aim_defaults(void);

/* One bounce that loses no speed, with no surface yet. */
LS_API ls_bank ls_bank_defaults(void);

/* NULL if the options suit the projectile, else a static sentence that names the ones at fault. */
LS_API const char *ls_aim_check(const ls_projectile *projectile, const ls_aim_options *options);

/* The earliest allowed hit. `options` may be NULL. A refusal leaves `shot` alone, unless
 * `best_effort` is set. Sound input is LS_INVALID only if the shooter moves so fast that the
 * engine's step is unstable, or a callback returns NaN. */
LS_API ls_status ls_aim(const ls_projectile *projectile, const ls_body *shooter,
                        const ls_target *target, const ls_aim_options *options, ls_shot *shot);

typedef struct ls_shots {
    int count;
    ls_shot shots[LS_MAX_SOLUTIONS];
} ls_shots;

/* Every allowed hit, earliest first. With none, the status is the one that ls_aim gives. */
LS_API ls_status ls_solutions(const ls_projectile *projectile, const ls_body *shooter,
                              const ls_target *target, const ls_aim_options *options,
                              ls_shots *found);

#endif
