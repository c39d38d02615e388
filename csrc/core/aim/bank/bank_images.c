#include "bank_images.h"

#include "../../physics/forces.h"
#include "../search/find_hits.h"
#include "bank_friction.h"
#include "bank_polish.h"
#include "route_image.h"

#define IMAGE_TICKS 4

/* A target that can outrun the shot may be met more than once. */
#define MOST_MEETINGS 8

/* Hashes that differ by this share are of one route. */
#define SAME_HASH 1e-13

typedef struct image_source {
    lsi_problem *problem;
    const lsi_route_image *image;
} image_source;

lsi_images lsi_images_of(lsi_bank_search *search) {
    const lsi_problem *problem = search->problem;
    const ls_projectile *projectile = problem->projectile;
    double inherited = most_inherited(problem);
    bool keeps_speed = settling_rate(projectile, 1) == 0 && problem->options->bank->friction == 0;
    lsi_images images = {search, .fastest = problem->speed + inherited};
    images.slowest = keeps_speed ? larger(problem->speed - inherited, 0) : 0;
    images.target_pace = lsi_target_top_speed(
        problem->target, problem->delay, problem->delay + projectile->def.lifetime, zero_vector());
    return images;
}

/* The most that the route's images stretch a length. */
static double stretch_of(const lsi_images *images) {
    double restitution = images->search->problem->options->bank->restitution;
    double stretch = 1;
    for (int i = 0; i < images->route.count && restitution < 1; i++) {
        stretch /= restitution;
    }
    return stretch;
}

/* Friction turns a rebound toward the normal, and so acts as if the image were somewhere on the way
 * to the target's foot on the mirror. */
bool lsi_may_hit_image(const lsi_images *images, const lsi_wedge *wedge,
                       const lsi_opening *opening) {
    const lsi_bank_search *search = images->search;
    const lsi_problem *problem = search->problem;
    const ls_bank *bank = problem->options->bank;
    ls_plane mirror = images->route.mirrors[images->route.count - 1];
    ls_vec3 target = problem->start.position;
    double height = height_over(mirror, target);
    ls_vec3 foot = add_scaled(target, mirror.normal, -height);
    ls_vec3 seen =
        mapped(&wedge->to_own, add_scaled(foot, mirror.normal, -height / bank->restitution));
    double stretch = stretch_of(images), pace = images->target_pace;
    double away = length(seen),
           near = stretch * search->hitbox_radius + problem->arm_size + wedge->blur;
    double latest = latest_wanted(search);
    if (bank->friction == 0 && away - near > (images->fastest + stretch * pace) * latest) {
        return false;
    }
    if (images->slowest > stretch * pace) {
        latest = smaller((away + near) / (images->slowest - stretch * pace), latest);
    }
    double margin = search->hitbox_radius + pace * latest;
    return height + margin + wedge->blur >= 0 &&
           lsi_opening_nears(wedge, opening, seen,
                             bank->friction > 0 ? mapped(&wedge->to_own, foot) : seen,
                             stretch * margin);
}

static ls_vec3 image_position(void *context, double time) {
    const image_source *of = context;
    lsi_problem *problem = of->problem;
    ls_vec3 place = target_after(problem, larger(time - problem->delay, 0)).position;
    return add(problem->origin, image_of_place(of->image, place));
}

static ls_target image_target(image_source *of) {
    const lsi_problem *problem = of->problem;
    const ls_body *body = target_body(problem->target);
    ls_body seen;
    if (!body || !lsi_image_of_body(of->image,
                                    &(ls_body){sub(body->position, problem->origin), body->velocity,
                                               body->acceleration},
                                    &seen)) {
        return ls_target_function(image_position, of);
    }
    seen.position = add(problem->origin, seen.position);
    return ls_target_body(seen);
}

/* Whether the target is so fast that the first meeting with its image may be a false one, behind a
 * mirror. Looking on costs a whole lifetime of samples, unless the image is a body. */
static bool may_meet_again(const lsi_images *images) {
    const lsi_problem *problem = images->search->problem;
    const ls_bank *bank = problem->options->bank;
    double shear = 1 + bank->friction * (1 + bank->restitution);
    double pace = images->target_pace * stretch_of(images) * pow(shear, images->route.count);
    return pace + most_inherited(problem) >= problem->speed;
}

/* The shots at the image. A turret's limits are left for lsi_offer_bank, which has the pose.
 * `shots` has room for MOST_MEETINGS. */
static lsi_hits find_at_image(lsi_images *images, const lsi_route_image *image, ls_shot *shots) {
    lsi_problem *problem = images->search->problem;
    lsi_problem mirrored = *problem;
    image_source of = {problem, image};
    ls_target target = image_target(&of);
    ls_aim_options options = options_in_the_open(problem->options);
    ls_projectile projectile = *problem->projectile;
    projectile.def.lifetime =
        smaller(2 * latest_wanted(images->search) + images->search->hitbox_radius / images->fastest,
                projectile.def.lifetime + 2 * images->search->hitbox_radius / images->fastest);
    ls_turret turret;
    if (problem->turret) {
        turret = *problem->turret;
        turret.def.yaw = (ls_joint){-LSI_INFINITY, LSI_INFINITY, turret.def.yaw.speed};
        turret.def.pitch.min = smaller(turret.def.pitch.min, -LSI_PI / 2);
        turret.def.pitch.max = larger(turret.def.pitch.max, LSI_PI / 2);
        mirrored.turret = &turret;
    }
    mirrored.target = &target;
    mirrored.options = &options;
    mirrored.projectile = &projectile;
    lsi_problem_launch_at(&mirrored, problem->delay);
    bool is_outrun = images->slowest > stretch_of(images) * images->target_pace;
    lsi_hits found = {shots, 0, is_outrun || images->target_pace == 0 ? 1 : MOST_MEETINGS,
                      .is_probe = !target_body(&target) && !may_meet_again(images)};
    lsi_find_hits(&mirrored, &found);
    return found;
}

/* Whether a shot at the image needs no polishing. Drag and an engine's restarted step each change
 * the speed after a bounce, and from a muzzle off the origin only a plain mirror is exact. */
static bool is_exact(const lsi_bank_search *search, const lsi_route_image *image) {
    const lsi_problem *problem = search->problem;
    const ls_projectile *projectile = problem->projectile;
    return search->hitbox_radius == 0 && target_body(problem->target) &&
           has_closed_form(projectile) &&
           (!is_stepped(projectile) || settling_rate(projectile, 1) == 0) &&
           (problem->arm_size == 0 || (!image->grips && image->skew == 0));
}

static void try_image(void *context, const lsi_route_image *image) {
    lsi_images *images = context;
    lsi_bank_search *search = images->search;
    ls_shot shots[MOST_MEETINGS];
    lsi_hits found = find_at_image(images, image, shots);
    for (int i = 0; i < found.count && !must_stop(search->problem); i++) {
        shots[i].bounces = images->route.count;
        if (is_exact(search, image)) {
            lsi_offer_bank(search, &shots[i]);
        } else {
            lsi_polish_on_route(search, &images->route, &shots[i]);
        }
    }
}

/* False if another `first_way` might do better. */
static bool try_route(lsi_images *images, ls_vec3 first_way) {
    const ls_aim_options *options = images->search->problem->options;
    if (options->bank->friction > 0 && (options->planar || images->route.count == 1)) {
        lsi_each_friction_image(images->search, &images->route, try_image, images);
        return true;
    }
    lsi_route_image mirrored = {.map = lsi_image_map(images->search, &images->route, 1)};
    if (options->bank->friction == 0) {
        try_image(images, &mirrored);
        return true;
    }
    ls_shot shots[MOST_MEETINGS];
    lsi_hits seeds = find_at_image(images, &mirrored, shots);
    return lsi_try_friction_route(images->search, &images->route, &seeds, first_way,
                                  stretch_of(images) * images->target_pace);
}

/* Only routes with the same planes in the same order are likely to share one. The weights
 * need only have no simple ratios. */
static double hash_of(const lsi_images *images) {
    double hash = 0;
    for (int i = 0; i < images->route.count; i++) {
        ls_plane mirror = images->route.mirrors[i];
        hash = 0.7390851332 * hash + dot(mirror.point, mirror.normal) / images->search->range +
               dot(mirror.normal, vec3(1.4142135624, 2.7182818285, 0.5772156649));
    }
    return hash;
}

static bool is_route_settled(const lsi_images *images, double hash) {
    for (unsigned i = 0; i < images->settled_count && i < LSI_SETTLED_ROUTES; i++) {
        if (fabs(images->settled[i] - hash) <= SAME_HASH * fabs(hash)) {
            return true;
        }
    }
    return false;
}

void lsi_aim_along_route(lsi_images *images, ls_vec3 first_way) {
    double hash = hash_of(images);
    if (spend(images->search->problem->budget, IMAGE_TICKS) && !is_route_settled(images, hash) &&
        try_route(images, first_way)) {
        images->settled[images->settled_count++ % LSI_SETTLED_ROUTES] = hash;
    }
}
