#include "bank_tiles.h"

#include "../collision/grid_sight.h"
#include "../math/quadratic.h"
#include "../physics/forces.h"
#include "bank_images.h"

#define LINE_TICKS 1

/* With more lines than this, tracing what can be seen is quicker. */
#define MOST_LINES 1024

typedef struct line_search {
    lsi_images images;
    lsi_grid_sight sight;
    double barrel;  /* from the launcher to the muzzle */
    double stretch; /* an image's depth, for each unit of the target's height */
    double slack;   /* for rounding, as a length */
} line_search;

/* Whether a shot leaves from a fixed distance along its own direction. */
static bool is_muzzle_in_line(const lsi_problem *problem) {
    const ls_turret *turret = problem->turret;
    return !turret || (is_zero(turret->pivot) && is_zero(problem->spin) && turret->muzzle.x == 0 &&
                       turret->muzzle.y == 0 && turret->muzzle.z >= 0);
}

static bool suits_tiles(const lsi_bank_search *search) {
    const lsi_problem *problem = search->problem;
    const ls_projectile *projectile = problem->projectile;
    const ls_bank *bank = problem->options->bank;
    const ls_body *body = target_body(problem->target);
    if (bank->surface->kind != LS_SURFACE_GRID || bank->friction > 0 || problem->options->hitbox ||
        !body || !is_zero(body->acceleration) || !is_muzzle_in_line(problem) ||
        !promises(projectile, LSI_PARABOLIC) || !is_zero(shape_of(projectile).half)) {
        return false;
    }
    const ls_grid_def *def = &bank->surface->as.grid->def;
    double image_pace = length(body->velocity) / smaller(bank->restitution, 1);
    return def->shape_count == 0 && def->columns + def->rows + def->layers <= MOST_LINES &&
           problem->speed > 1.01 * (image_pace + length(problem->inherited));
}

/* The lines on one side of the launcher. Heights are along their normal, from the launcher. */
typedef struct line_family {
    ls_vec3 normal;
    ls_vec3 aside;       /* the target, less its height */
    ls_vec3 drift;       /* of its images, as the shot sees them */
    double height, rise; /* of the target, and how fast that grows */
    double depth;        /* from where the projectile's centre turns to the middle of a tile */
} line_family;

/* `level` is the height at which the projectile's centre turns. False once that, and so every line
 * beyond it, would make the hit too late. */
LSI_INLINE bool try_line(line_search *lines, const line_family *family, double level) {
    lsi_bank_search *search = lines->images.search;
    const lsi_problem *problem = search->problem;
    double barrel = lines->barrel, speed = problem->speed, above = family->height - level;
    ls_vec3 normal = family->normal, drift = family->drift;
    ls_vec3 mirrored = add_scaled(family->aside, normal, level - lines->stretch * above);
    double time = falling_root(dot(mirrored, mirrored) - barrel * barrel,
                               2 * (dot(mirrored, drift) - barrel * speed),
                               dot(drift, drift) - speed * speed);
    if (!(time > 0) || above + family->rise * time < -lines->slack) {
        return true;
    }
    if (time > (1 + 1e-9) * latest_wanted(search)) {
        return false;
    }
    ls_vec3 aimed = add_scaled(mirrored, drift, time);
    ls_vec3 muzzle = barrel > 0 ? scaled(aimed, barrel / (barrel + speed * time)) : zero_vector();
    ls_vec3 path = sub(add_scaled(aimed, problem->inherited, time), muzzle);
    double before = dot(muzzle, normal) - level, closing = -dot(path, normal);
    ls_vec3 turn = add_scaled(muzzle, path, smaller(before / closing, 1));
    if (before >= -lines->slack && closing > 0 &&
        grid_may_hold(&lines->sight, add_scaled(turn, normal, -family->depth)) &&
        !lsi_grid_hides(&lines->sight, muzzle, turn) &&
        !lsi_grid_hides(&lines->sight, turn,
                        add_scaled(problem->start.position, problem->start.velocity, time))) {
        lines->images.route = (lsi_route){{{scaled(normal, level), normal}}, 1};
        lsi_aim_along_route(&lines->images, zero_vector());
    }
    return true;
}

/* Outward from the launcher. `step` is 1 or -1, for the way along the axis. */
static void try_lines(line_search *lines, int axis, int step) {
    const lsi_problem *problem = lines->images.search->problem;
    const ls_grid_def *def = lines->sight.def;
    int count = axis == 0 ? def->columns : axis == 1 ? def->rows : def->layers;
    double size = component(def->size, axis), radius = shape_of(problem->projectile).radius;
    double first = component(def->origin, axis) - component(problem->origin, axis);
    ls_vec3 normal = scaled(axis_vector(axis), -step);
    ls_state target = problem->start;
    line_family family = {.normal = normal,
                          .aside = across(target.position, normal),
                          .height = dot(target.position, normal),
                          .rise = dot(target.velocity, normal),
                          .depth = radius + size / 2};
    family.drift = add_scaled(sub(target.velocity, problem->inherited), normal,
                              -(1 + lines->stretch) * family.rise);
    int line = (int)clamped(floor((-first - step * lines->barrel) / size) + (step < 0), 0, count);
    while (line >= 0 && line <= count &&
           try_line(lines, &family, radius - step * (first + line * size))) {
        line += step;
    }
}

bool lsi_search_bank_tiles(lsi_bank_search *search) {
    if (!suits_tiles(search)) {
        return false;
    }
    const lsi_problem *problem = search->problem;
    const ls_bank *bank = problem->options->bank;
    const ls_grid_def *def = &bank->surface->as.grid->def;
    line_search lines = {
        .images = lsi_images_of(search),
        .sight = lsi_grid_sight_from(bank->surface->as.grid, problem->origin),
        .barrel = problem->turret ? problem->turret->muzzle.z : 0,
        .stretch = 1 / bank->restitution,
        .slack = 1e-9 * search->range + 16 * problem->blur,
    };
    int sides = def->layers > 0 ? 6 : 4;
    spend(problem->budget, LINE_TICKS * (def->columns + def->rows + def->layers));
    for (int side = 0; side < sides && !must_stop(problem); side++) {
        try_lines(&lines, side / 2, side % 2 ? 1 : -1);
    }
    return true;
}
