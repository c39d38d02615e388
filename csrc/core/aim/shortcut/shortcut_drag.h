/* The usual shot in air, by quadrature: a fixed speed, continuous physics, gravity, quadratic drag
 * and wind, at a body that is slow beside the shot. */
#ifndef LSI_SHORTCUT_DRAG_H
#define LSI_SHORTCUT_DRAG_H

#include "../problem/problem.h"

LSI_INLINE bool is_plain_air(const ls_projectile *projectile) {
    return promises(projectile, LSI_PLAIN_AIR) && !has_closed_form(projectile);
}

/* What is asked, as if from a free shooter under continuous physics. */
typedef struct lsi_drag_question {
    ls_state muzzle; /* measured from the problem's origin, with the velocity that is inherited */
    ls_arc arc;
    double lifetime;
    double spare_range, spare_speed; /* a refusal must hold for shots this much nearer and faster */
    bool is_first_guess; /* a low arc need only be right to a few parts in ten thousand */
} lsi_drag_question;

typedef struct lsi_drag_answer {
    ls_vec3 direction;
    double time;
    double progress; /* as in drag_quadrature.h */
} lsi_drag_answer;

/* LS_OK with the earliest hit of that arc, or LS_OUT_OF_RANGE. LS_NO_CONVERGENCE leaves the problem
 * to the general search. It starts from `answer`, unless its progress is 0. */
ls_status lsi_shortcut_drag(const lsi_problem *problem, const lsi_drag_question *asked,
                            lsi_drag_answer *answer);

/* The same with the whole shot, for a free shooter's easy low arc, which needs no lsi_problem.
 * Setting one up is a twentieth of such a solve, and over a third as plain Lua. LS_NO_CONVERGENCE
 * for any call that does not suit. The input must be sane. */
ls_status lsi_shortcut_plain_drag(const ls_projectile *projectile, const ls_body *shooter,
                                  const ls_body *target, const ls_aim_options *options,
                                  double speed, ls_shot *shot);

/* Whether the target is so slow that it has no hit but one low and one high. */
bool lsi_has_two_arcs(const lsi_problem *problem);

#endif
