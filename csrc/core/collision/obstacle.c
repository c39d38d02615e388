#include "obstacle.h"

#include "../physics/straight.h"
#include "../trajectory/leg.h"
#include "first_contact.h"

/* A shot is only this sure to be at its target, as a share of its size, so one at a target that
 * stands on a surface may meet the surface that much sooner. */
#define CLOSED_FORM_BLUR 3e-9
#define INTEGRATED_BLUR 3e-6
#define LAST_MOMENTS 1e-3

/* Where a shot is, as to the margin that `clearance` asks for. */
typedef enum margin_stage {
    LEAVING, /* in the margin that the shot started in */
    OUTSIDE,
    ENTERING /* back in the margin, where it has to stay */
} margin_stage;

/* A second sweep, with the shape grown by the margin. */
typedef struct margin_watch {
    lsi_sweep sweep;
    margin_stage stage;
    lsi_source entered;
} margin_watch;

static bool is_at_target(const lsi_piece *piece, const lsi_touch *touch, ls_state launch,
                         double time) {
    double left = time - (piece->epoch + touch->time);
    double size = length(launch.velocity) * time + length(touch->state.position);
    double blur = size * (has_closed_form(piece->projectile) ? CLOSED_FORM_BLUR : INTEGRATED_BLUR);
    blur = larger(blur, surface_row(touch->source.part)->roughness *
                            (size + largest_component(launch.position)));
    return left <= LAST_MOMENTS * time &&
           fabs(dot(touch->state.velocity, touch->normal)) * left <= blur + 4 * touch->skin;
}

/* Follows a piece through the stages. True if it comes out of the margin after going back in. */
static bool crosses_margin(margin_watch *watch, const ls_surface *surface) {
    lsi_sweep *sweep = &watch->sweep;
    double from = sweep->piece->from;
    double to = sweep->piece->to;
    if (watch->stage == LEAVING) {
        from = lsi_leave_surface(sweep, surface, from, to);
        watch->stage = from <= to ? OUTSIDE : LEAVING;
    }
    if (watch->stage == OUTSIDE) {
        if (from > sweep->piece->from) {
            lsi_sweep_surface(sweep, surface, from, to);
        } else {
            lsi_sweep_piece(sweep, surface, to);
        }
        from = sweep->touch.time;
        watch->entered = sweep->touch.source;
        watch->stage = from <= to ? ENTERING : OUTSIDE;
    }
    return watch->stage == ENTERING && lsi_comes_out(sweep, watch->entered.part, surface, from, to);
}

static const void *first_obstacle(const ls_projectile *projectile, lsi_shape shape,
                                  lsi_launch launch, double begins, double time,
                                  const ls_aim_options *options, lsi_budget *budget) {
    lsi_piece piece;
    lsi_leg leg;
    leg_start(&leg, launch);
    leg.time = begins;
    lsi_sweep sweep;
    lsi_sweep_start(&sweep, projectile, launch.state, shape, budget);
    sweep.piece = &piece;
    sweep.resolution = options->resolution;
    sweep.cast_start = LSI_START_IS_BLURRED;
    bool has_margin = options->clearance > 0;
    margin_watch watch;
    if (has_margin) {
        watch.stage = LEAVING;
        watch.sweep = sweep;
        watch.sweep.survey.view.shape.radius += options->clearance;
        watch.sweep.cast_start = LSI_START_IS_SPARED;
    }
    do {
        if (leg.pieces > LS_MAX_STEPS ||
            !lsi_leg_next(projectile, &leg, options->resolution, budget, &piece)) {
            return options->avoid;
        }
        piece.to = piece.end = piece_until(&piece, time);
        sweep.touch.time = LSI_INFINITY;
        lsi_sweep_piece(&sweep, options->avoid, piece.to);
        if (sweep.touch.time <= piece.to &&
            !is_at_target(&piece, &sweep.touch, launch.state, time)) {
            return sweep.touch.source.identity;
        }
        if (has_margin && crosses_margin(&watch, options->avoid)) {
            return watch.entered.identity;
        }
        if (sweep_status(&sweep) != LS_OK || (has_margin && watch.sweep.failed)) {
            return options->avoid;
        }
    } while (piece.ends < time);
    if (!sweep.was_inside || is_point(&shape)) {
        return NULL;
    }
    /* A ball ignores a wall that it starts partly inside, but must not be fired through it. */
    ls_aim_options centre = *options;
    centre.clearance = 0;
    return first_obstacle(projectile, ball_shape(0), launch, begins, time, &centre, budget);
}

const void *lsi_shot_obstacle(const ls_projectile *projectile, lsi_launch launch, double time,
                              const ls_aim_options *options, lsi_budget *budget) {
    return first_obstacle(projectile, shape_of(projectile), launch, 0, time, options, budget);
}

const void *lsi_rebound_obstacle(const ls_projectile *projectile, lsi_launch launch, double begins,
                                 double time, const ls_aim_options *options, lsi_budget *budget) {
    return first_obstacle(projectile, shape_of(projectile), launch, begins, time, options, budget);
}

const void *lsi_beam_obstacle(const ls_projectile *projectile, ls_vec3 from, ls_vec3 to,
                              const ls_aim_options *options, lsi_budget *budget) {
    ls_projectile straight = straight_projectile(gravity_of(projectile));
    return first_obstacle(&straight, shape_of(projectile),
                          (lsi_launch){.state = {from, sub(to, from)}}, 0, 1, options, budget);
}
