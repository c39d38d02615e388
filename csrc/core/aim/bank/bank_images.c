#include "bank_images.h"

#include "../../physics/forces.h"
#include "../search/find_hits.h"
#include "bank_polish.h"
#include "bank_rough.h"

#define IMAGE_TICKS 4

/* A target that can outrun the shot may be met more than once. */
#define MOST_MEETINGS 8

/* Marks that differ by this share are of one route. */
#define SAME_MARK 1e-13

typedef struct image {
    lsi_problem *problem;
    lsi_affine map; /* both sides are measured from the problem's origin */
} image;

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
    double height = dot(sub(target, mirror.point), mirror.normal);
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
    const image *of = context;
    lsi_problem *problem = of->problem;
    ls_vec3 place = target_after(problem, larger(time - problem->delay, 0)).position;
    return add(problem->origin, mapped(&of->map, place));
}

static ls_target image_target(image *of) {
    const lsi_problem *problem = of->problem;
    const ls_body *body = target_body(problem->target);
    if (!body) {
        return ls_target_function(image_position, of);
    }
    ls_vec3 place = mapped(&of->map, sub(body->position, problem->origin));
    return ls_target_body((ls_body){add(problem->origin, place),
                                    transformed(&of->map.matrix, body->velocity),
                                    transformed(&of->map.matrix, body->acceleration)});
}

/* The shots at the image. A turret's limits are left for lsi_offer_bank, which has the pose. */
static void find_at_image(lsi_images *images, image *of, lsi_hits *found) {
    lsi_problem *problem = images->search->problem;
    lsi_problem mirrored = *problem;
    ls_target target = image_target(of);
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
    lsi_find_hits(&mirrored, found);
}

/* Drag and an engine's restarted step each change the speed after a bounce. */
static bool has_exact_images(const lsi_problem *problem) {
    const ls_projectile *projectile = problem->projectile;
    return has_closed_form(projectile) &&
           (!is_stepped(projectile) || settling_rate(projectile, 1) == 0);
}

static void try_smooth_route(lsi_images *images, lsi_hits *at_image) {
    lsi_bank_search *search = images->search;
    const lsi_problem *problem = search->problem;
    bool is_exact =
        search->hitbox_radius == 0 && has_exact_images(problem) && target_body(problem->target);
    for (int i = 0; i < at_image->count && !must_stop(problem); i++) {
        ls_shot *shot = &at_image->shots[i];
        shot->bounces = images->route.count;
        if (is_exact) {
            lsi_offer_bank(search, shot);
        } else {
            lsi_polish_on_route(search, &images->route, shot);
        }
    }
}

/* A hash, which only routes with the same planes in the same order are likely to share. Its weights
 * need only have no simple ratios. */
static double mark_of(const lsi_images *images) {
    double mark = 0;
    for (int i = 0; i < images->route.count; i++) {
        ls_plane mirror = images->route.mirrors[i];
        mark = 0.7390851332 * mark + dot(mirror.point, mirror.normal) / images->search->range +
               dot(mirror.normal, vec3(1.4142135624, 2.7182818285, 0.5772156649));
    }
    return mark;
}

static bool is_route_settled(const lsi_images *images, double mark) {
    for (unsigned i = 0; i < images->settled_count && i < LSI_SETTLED_ROUTES; i++) {
        if (fabs(images->settled[i] - mark) <= SAME_MARK * fabs(mark)) {
            return true;
        }
    }
    return false;
}

void lsi_aim_along_route(lsi_images *images, ls_vec3 first_way) {
    lsi_problem *problem = images->search->problem;
    double mark = mark_of(images);
    if (!spend(problem->budget, IMAGE_TICKS) || is_route_settled(images, mark)) {
        return;
    }
    image of = {problem, lsi_image_map(images->search, &images->route, 1)};
    ls_shot shots[MOST_MEETINGS];
    bool is_outrun = images->slowest > stretch_of(images) * images->target_pace;
    lsi_hits found = {shots, 0, is_outrun || images->target_pace == 0 ? 1 : MOST_MEETINGS,
                      !target_body(problem->target)};
    find_at_image(images, &of, &found);
    if (problem->options->bank->friction == 0) {
        try_smooth_route(images, &found);
    } else if (!lsi_try_rough_route(images->search, &images->route, &found, first_way,
                                    stretch_of(images) * images->target_pace)) {
        return;
    }
    images->settled[images->settled_count++ % LSI_SETTLED_ROUTES] = mark;
}
