#include "bank_tiles.h"

#include "../../collision/grid_sight.h"
#include "../../math/quadratic.h"
#include "../../physics/forces.h"
#include "bank_images.h"

#define LINE_TICKS 1

/* With more lines than this, tracing what can be seen is quicker. */
#define MOST_LINES 1024

/* The shot must outrun every image by this factor, so that it meets each only once. */
#define LEAST_OUTRUN 1.01

/* For rounding, as a share of a time or of the problem's size. */
#define LINE_SLACK 1e-9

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
           problem->speed > LEAST_OUTRUN * (image_pace + length(problem->inherited));
}

/* The lines on one side of the launcher. Heights are along their normal, from the launcher. A
 * drift is a velocity less the one that the shot inherits. */
typedef struct line_family {
    ls_vec3 normal;
    double height, rise;        /* of the target, and how fast that grows */
    double sink, carried;       /* the same rate for its images' drift, and for what is inherited */
    double value, slope, curve; /* of the quadratic in time, but for the image's height */
    double depth;               /* from where the projectile's centre turns to a tile's middle */

    /* In tiles: the normal, and the parts of other vectors that lie along the lines. */
    ls_vec3 outward, aside, drift, inherited;
} line_family;

static line_family family_facing(const line_search *lines, ls_vec3 normal) {
    const lsi_problem *problem = lines->images.search->problem;
    const lsi_grid_sight *sight = &lines->sight;
    ls_vec3 aside = across(problem->start.position, normal);
    ls_vec3 drift = across(sub(problem->start.velocity, problem->inherited), normal);
    double rise = dot(problem->start.velocity, normal), carried = dot(problem->inherited, normal);
    double sink = -lines->stretch * rise - carried;
    return (line_family){
        .normal = normal,
        .height = dot(problem->start.position, normal),
        .rise = rise,
        .sink = sink,
        .carried = carried,
        .value = dot(aside, aside) - square(lines->barrel),
        .slope = dot(aside, drift) - lines->barrel * problem->speed,
        .curve = dot(drift, drift) + square(sink) - square(problem->speed),
        .depth = shape_of(problem->projectile).radius + fabs(dot(sight->def->size, normal)) / 2,
        .outward = span_in_tiles(sight, normal),
        .aside = span_in_tiles(sight, aside),
        .drift = span_in_tiles(sight, drift),
        .inherited = span_in_tiles(sight, across(problem->inherited, normal)),
    };
}

/* `muzzle` and `turn` are in tiles. */
static void try_legs(line_search *lines, ls_plane mirror, ls_vec3 muzzle, ls_vec3 turn,
                     double time) {
    const lsi_grid_sight *sight = &lines->sight;
    ls_state target = lines->images.search->problem->start;
    ls_vec3 end = in_tiles(sight, add_scaled(target.position, target.velocity, time));
    if (!lsi_hiding_tile(sight, muzzle, turn) && !lsi_hiding_tile(sight, turn, end)) {
        lines->images.route.count = 1;
        lines->images.route.mirrors[0] = mirror;
        lsi_aim_along_route(&lines->images, zero_vector());
    }
}

/* `level` is the height at which the projectile's centre turns. False once that, and so every line
 * beyond it, would make the hit too late. */
LSI_INLINE bool try_line(line_search *lines, const line_family *family, double level) {
    const lsi_bank_search *search = lines->images.search;
    double above = family->height - level, mirrored = level - lines->stretch * above;
    double time = falling_root(family->value + square(mirrored),
                               2 * (family->slope + mirrored * family->sink), family->curve);
    if (!(time > 0) || above + family->rise * time < -lines->slack) {
        return true;
    }
    if (time > (1 + LINE_SLACK) * latest_wanted(search)) {
        return false;
    }
    /* The barrel points at where the image has drifted to, and is a share of the way there. */
    double barrel = lines->barrel, aimed = mirrored + family->sink * time;
    double barrel_share = barrel > 0 ? barrel / (barrel + search->problem->speed * time) : 0;
    double before = barrel_share * aimed - level;
    double closing = (barrel_share - 1) * aimed - family->carried * time;
    if (before < -lines->slack || !(closing > 0)) {
        return true;
    }
    double flown_share = smaller(before / closing, 1);
    ls_vec3 aside = add_scaled(family->aside, family->drift, time);
    ls_vec3 foot = add_scaled(add_scaled(lines->sight.shift, family->inherited, time * flown_share),
                              aside, barrel_share + (1 - barrel_share) * flown_share);
    ls_vec3 behind = add_scaled(foot, family->outward, level - family->depth);
    if (touches_tile(&lines->sight, behind, true) &&
        touches_tile(&lines->sight, add(behind, family->normal), false)) {
        ls_vec3 muzzle =
            add_scaled(lines->sight.shift, add_scaled(aside, family->outward, aimed), barrel_share);
        try_legs(lines, (ls_plane){scaled(family->normal, level), family->normal}, muzzle,
                 add_scaled(foot, family->outward, level), time);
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
    line_family family = family_facing(lines, scaled(axis_vector(axis), -step));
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
        .slack = LINE_SLACK * search->range + 16 * problem->blur,
    };
    int sides = def->layers > 0 ? 6 : 4;
    spend(problem->budget, LINE_TICKS * (def->columns + def->rows + def->layers));
    for (int side = 0; side < sides && !must_stop(problem); side++) {
        try_lines(&lines, side / 2, side % 2 ? 1 : -1);
    }
    return true;
}
