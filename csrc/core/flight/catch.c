/* While a runner stands, and again while it runs, the places and times at which it can catch a ball
 * make a convex set: a slab of heights, cut by its reach. So the ball cannot be in it before it
 * crosses whichever bounding plane it is now behind, and the search hops from plane to plane. */
#include "../physics/forces.h"
#include "flight_cache.h"

#define MOST_HOPS 20000
#define HOP_TICKS 3

static bool is_sound(const ls_catcher *catcher) {
    return is_sane_vector(catcher->position) && is_sane_size(catcher->speed) &&
           is_sane_size(catcher->reaction) && is_sane_size(catcher->reach) &&
           is_sane(catcher->low) && is_sane(catcher->high) && catcher->low <= catcher->high;
}

/* How far the ball sticks out from its centre along a unit vector. */
static double ball_support(const ls_flight *flight, ls_vec3 axis) {
    return flight->bounce.radius + box_support(flight->half_size, axis);
}

/* The catcher as one piece sees it. */
typedef struct runner {
    ls_vec3 position, up;
    double low, high; /* for the ball's centre, along `up` */
    double reach, speed, sets_off;
    double skin;
} runner;

LSI_INLINE runner runner_for(const ls_flight *flight, const ls_catcher *catcher,
                             const lsi_piece *piece) {
    ls_vec3 position = sub(catcher->position, piece->origin);
    ls_vec3 up = flight->projectile->up;
    double level = dot(position, up) + ball_support(flight, up);
    return (runner){.position = position,
                    .up = up,
                    .low = is_zero(up) ? 0 : level + catcher->low,
                    .high = is_zero(up) ? 0 : level + catcher->high,
                    .reach = catcher->reach,
                    .speed = catcher->speed,
                    .sets_off = catcher->reaction - piece->epoch,
                    .skin = LSI_PLACE_SKIN * (largest_component(position) + flight->bounce.radius)};
}

/* When the ball crosses the tangent to the runner's reach that faces it, or the runner sets off. */
static double reach_edge(lsi_piece *piece, const runner *player, lsi_barrier edge, double time,
                         double to) {
    if (time >= player->sets_off) {
        edge.level -= player->speed * player->sets_off;
        edge.rate = player->speed;
        return lsi_piece_crossing(piece, &edge, time, to);
    }
    return smaller(lsi_piece_crossing(piece, &edge, time, smaller(player->sets_off, to)),
                   player->sets_off);
}

/* On the piece's clock, or infinity. Leaves the ball's state at that time in `ball`. */
static double first_catch(lsi_piece *piece, const runner *player, double time, double to,
                          lsi_budget *budget, ls_state *ball) {
    for (int i = 0; i < MOST_HOPS && time <= to && spend(budget, HOP_TICKS); i++) {
        ls_state state = piece_state(piece, time);
        double skin = 4 * (piece_skin(piece, state, time) + player->skin);
        double height = dot(state.position, player->up);
        double next;
        if (height < player->low - 2 * skin) {
            lsi_barrier bottom = {scaled(player->up, -1), -player->low, 0, skin};
            next = lsi_piece_crossing(piece, &bottom, time, to);
        } else if (height <= player->high + 2 * skin) {
            ls_vec3 away = across(sub(state.position, player->position), player->up);
            double range = player->reach + player->speed * larger(time - player->sets_off, 0);
            if (length(away) - range <= 2 * skin) {
                *ball = state;
                return time;
            }
            ls_vec3 axis = unit_or(away, zero_vector());
            lsi_barrier edge = {axis, dot(player->position, axis) + player->reach, 0, skin};
            next = reach_edge(piece, player, edge, time, to);
        } else {
            lsi_barrier top = {player->up, player->high, 0, skin};
            next = lsi_piece_crossing(piece, &top, time, to);
        }
        time = next > time ? next : time * (1 + DBL_EPSILON) + DBL_MIN;
    }
    return LSI_INFINITY;
}

/* A ball that is taken on the volley needs no bounce worked out, so a closed form over a plane is
 * first searched as if the plane were not there. If that does not settle it, there is still no
 * catch on the first piece before `caught->time`. */
static bool is_volleyed(const ls_flight *flight, const ls_catcher *catcher, lsi_budget *budget,
                        ls_moment *caught) {
    const ls_projectile *projectile = flight->projectile;
    const ls_surface *surface = flight->bounce.surface;
    caught->time = 0;
    ls_plane plane;
    lsi_leg leg;
    leg_start(&leg, (lsi_launch){flight->start, flight->heading});
    lsi_piece piece;
    if (!(has_closed_form(projectile) && surface &&
          lsi_surface_plane(surface, gravity_of(projectile), &plane) &&
          lsi_leg_next(projectile, &leg, LSI_RESOLUTION, budget, &piece))) {
        return false;
    }
    runner player = runner_for(flight, catcher, &piece);
    ls_state ball;
    caught->time = first_catch(&piece, &player, 0, projectile->def.lifetime, budget, &ball);
    if (!(caught->time < LSI_INFINITY &&
          lsi_stays_above_plane(&piece, plane, ball_support(flight, plane.normal), &ball,
                                caught->time))) {
        return false;
    }
    caught->point = add(piece.origin, ball.position);
    return true;
}

ls_status ls_flight_catch(ls_flight *flight, const ls_catcher *catcher, ls_moment *caught) {
    if (!(flight && catcher && caught && is_sound(catcher)) ||
        (is_zero(flight->projectile->up) && (catcher->low != 0 || catcher->high != 0))) {
        return LS_INVALID;
    }
    lsi_budget budget = budget_for(flight->projectile);
    ls_moment volley;
    if (is_volleyed(flight, catcher, &budget, &volley)) {
        *caught = volley;
        return LS_OK;
    }
    const ls_projectile *projectile = flight->projectile;
    lsi_walk walk;
    lsi_walk_start(flight, &walk);
    for (double not_before = volley.time;; not_before = 0) {
        lsi_piece piece;
        ls_status status = search_status(lsi_walk_next(flight, &walk, &budget, &piece));
        if (status != LS_OK) {
            return status;
        }
        double to = piece_until(&piece, projectile->def.lifetime);
        runner player = runner_for(flight, catcher, &piece);
        ls_state ball;
        double time =
            first_catch(&piece, &player, clamped(not_before, piece.from, to), to, &budget, &ball);
        if (time < LSI_INFINITY) {
            *caught = (ls_moment){add(piece.origin, ball.position), piece.epoch + time};
            return LS_OK;
        }
        if (is_spent(&budget)) {
            return LS_NO_CONVERGENCE;
        }
        if (!(piece.ends < projectile->def.lifetime)) {
            return LS_NEVER;
        }
        if (!flight->bounce.surface) {
            ls_state last = piece_state(&piece, to);
            if (dot(last.position, player.up) < player.low &&
                lsi_falls_for_good(projectile, last.velocity)) {
                return LS_NEVER;
            }
        }
    }
}
