/* Whether an arc gets to its target without meeting a surface. */
#include "obstacle.h"

#include "../physics/straight.h"
#include "../trajectory/leg.h"
#include "surface_kind.h"

/* A shot is only this sure to be at its target, as a share of its size, so one at a target that
 * stands on a surface may meet the surface that much sooner. */
#define CLOSED_FORM_BLUR 1e-8
#define INTEGRATED_BLUR 1e-5
#define LAST_MOMENTS 1e-3

typedef enum phase {
    LEAVING, /* in the margin that the arc started in */
    OUTSIDE,
    ENTERING /* back in the margin, where it has to stay */
} phase;

typedef struct margin_watch {
    lsi_sweep sweep;
    phase phase;
    const ls_surface *entered;
} margin_watch;

static bool is_at_target(const lsi_piece *piece, const lsi_touch *touch, ls_state launch,
                         double time) {
    double left = time - (piece->epoch + touch->time);
    double size = length(launch.velocity) * time + length(touch->state.position);
    double blur = size * (has_closed_form(piece->projectile) ? CLOSED_FORM_BLUR : INTEGRATED_BLUR);
    blur = larger(blur,
                  lsi_surface_roughness(touch->part) * (size + largest_component(launch.position)));
    return left <= LAST_MOMENTS * time &&
           fabs(dot(touch->state.velocity, touch->normal)) * left <= blur + 4 * touch->skin;
}

/* Follows a piece through the phases. True if it comes out of the margin after going back in. */
static bool crosses_margin(margin_watch *zone, const ls_surface *surface) {
    lsi_sweep *sweep = &zone->sweep;
    double from = sweep->piece->from;
    double to = sweep->piece->to;
    if (zone->phase == LEAVING) {
        from = lsi_leave_surface(sweep, surface, from, to);
        zone->phase = from <= to ? OUTSIDE : LEAVING;
    }
    if (zone->phase == OUTSIDE) {
        if (from > sweep->piece->from) {
            lsi_sweep_surface(sweep, surface, from, to);
        } else {
            lsi_sweep_piece(sweep, surface, to);
        }
        from = sweep->touch.time;
        zone->entered = sweep->touch.part;
        zone->phase = from <= to ? ENTERING : OUTSIDE;
    }
    return zone->phase == ENTERING && lsi_comes_out(sweep, zone->entered, surface, from, to);
}

const ls_surface *lsi_shot_obstacle(const ls_projectile *projectile, lsi_launch launch, double time,
                                    const ls_aim_options *options, lsi_budget *budget) {
    lsi_piece piece;
    lsi_leg leg = {.start = launch.state, .heading = launch.heading};
    lsi_sweep solid = {.piece = NULL};
    lsi_sweep_start(&solid, projectile, launch.state, 0, budget);
    solid.piece = &piece;
    solid.resolution = options->resolution;
    solid.cast_start = LSI_START_IS_BLURRED;
    margin_watch zone = {solid, LEAVING, NULL};
    zone.sweep.radius = options->clearance;
    zone.sweep.cast_start = LSI_START_IS_SPARED;

    do {
        if (leg.pieces > LS_MAX_STEPS ||
            !lsi_leg_next(projectile, &leg, options->resolution, budget, &piece)) {
            return options->avoid;
        }
        piece.to = piece.end = piece_until(&piece, time);
        solid.touch.time = LSI_INFINITY;
        lsi_sweep_piece(&solid, options->avoid, piece.to);
        if (solid.touch.time <= piece.to &&
            !is_at_target(&piece, &solid.touch, launch.state, time)) {
            return solid.touch.part;
        }
        if (options->clearance > 0 && crosses_margin(&zone, options->avoid)) {
            return zone.entered;
        }
        if (sweep_status(&solid) != LS_OK || zone.sweep.failed) {
            return options->avoid;
        }
    } while (piece.ends < time);
    return NULL;
}

const ls_surface *lsi_beam_obstacle(const ls_projectile *projectile, ls_vec3 from, ls_vec3 to,
                                    const ls_aim_options *options, lsi_budget *budget) {
    ls_projectile straight = straight_projectile(projectile);
    return lsi_shot_obstacle(&straight, (lsi_launch){.state = {from, sub(to, from)}}, 1, options,
                             budget);
}
