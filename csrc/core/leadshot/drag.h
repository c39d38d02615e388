/* Air resistance that changes with the airspeed, as a bullet's does about the speed of sound. */
#ifndef LEADSHOT_DRAG_H
#define LEADSHOT_DRAG_H

#include "base.h"

#define LS_MAX_DRAG_POINTS 1024

typedef struct ls_drag_point {
    double speed, drag;
} ls_drag_point;

/* `quadratic_drag` by airspeed: straight between its points, and level beyond them. */
typedef struct ls_drag_curve {
    const ls_drag_point *points;  /* in order of speed; kept by reference */
    double speed_unit, drag_unit; /* what the points' numbers are multiplied by */
    int count;                    /* zero for no curve */
} ls_drag_curve;

typedef struct ls_air {
    double density; /* in kg/m^3 */
    double sound;   /* its speed, in m/s */
    double metre;   /* in the game's units */
} ls_air;

/* The standard atmosphere at sea level, for a game in metres. */
LS_API ls_air ls_air_defaults(void);

/* A curve whose points are already in the game's units. */
LS_API ls_drag_curve ls_drag_curve_of(const ls_drag_point *points, int count);

/* The standard flat-based (G1) and boat-tailed (G7) bullets. The ballistic coefficient is as makers
 * print it, in lb/in^2. */
LS_API ls_drag_curve ls_drag_g1(double coefficient, ls_air air);
LS_API ls_drag_curve ls_drag_g7(double coefficient, ls_air air);

/* NULL if the curve is sound, else a static sentence that says why not. */
LS_API const char *ls_drag_curve_check(const ls_drag_curve *curve);

/* Of a sound curve. */
LS_API double ls_drag_curve_at(const ls_drag_curve *curve, double airspeed);

#endif
