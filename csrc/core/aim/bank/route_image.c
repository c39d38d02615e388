/* The directions of launch are followed along the route as one range. Each face cuts it in up to
 * three, which slip one way, slip the other or grip, so n bounces give about 2n + 1 images. */
#include "route_image.h"

/* A ray that closes on a face at less than this slope only grazes it. */
#define LEAST_CLOSING 1e-7

/* Shots are taken to come from at least this share of the problem's size off a face that grips. */
#define LEAST_HEIGHT 1e-9

/* The shots whose first few rebounds have slipped or gripped alike. */
typedef struct ray_range {
    ls_vec3 edges[2]; /* their directions lie between these */
    ls_vec3 source;   /* where they seem to come from, until they grip */
    lsi_route_image image;
} ray_range;

typedef struct image_listing {
    const lsi_bank_search *search;
    const lsi_route *route;
    lsi_image_fn *take;
    void *context;
} image_listing;

bool lsi_image_of_body(const lsi_route_image *image, const ls_body *body, ls_body *seen) {
    const lsi_matrix *matrix = &image->map.matrix;
    ls_vec3 foot = mapped(&image->map, body->position), pace = transformed(matrix, body->velocity);
    double stretch = image_stretch(image, body->position);
    double growth = dot(body->velocity, image->beyond_rate);
    *seen = (ls_body){image_of_place(image, body->position),
                      add_scaled(scaled(pace, stretch), foot, growth),
                      add_scaled(transformed(matrix, body->acceleration), pace, 2 * growth)};
    if (image->skew > 0) {
        return is_zero(body->velocity) && is_zero(body->acceleration);
    }
    return !image->grips || is_zero(body->acceleration);
}

/* Keeps the directions that have a part along `axis`. False if there are none. */
static bool keep_toward(ray_range *rays, ls_vec3 axis) {
    double first = dot(rays->edges[0], axis), last = dot(rays->edges[1], axis);
    if ((first > 0) != (last > 0)) {
        rays->edges[first > 0] = part_way(rays->edges[0], rays->edges[1], first / (first - last));
    }
    return first > 0 || last > 0;
}

/* A rebound whose impulse has `tilt` along the face, for each unit along its normal. */
static ray_range slipped(ray_range rays, ls_plane mirror, ls_vec3 tilt, double restitution) {
    ls_vec3 impulse = scaled(add(mirror.normal, tilt), 1 + restitution);
    for (int i = 0; i < 2; i++) {
        rays.edges[i] = add_scaled(rays.edges[i], impulse, -dot(rays.edges[i], mirror.normal));
    }
    rays.source = add_scaled(rays.source, impulse, -height_over(mirror, rays.source));
    ls_vec3 back = scaled(impulse, -1 / restitution);
    double lift = dot(back, rays.image.beyond_rate);
    rays.image.map = after_shear(&rays.image.map, mirror, back);
    rays.image.beyond_rate = add_scaled(rays.image.beyond_rate, mirror.normal, lift);
    rays.image.beyond -= lift * dot(mirror.point, mirror.normal);
    return rays;
}

static ray_range gripped(const lsi_bank_search *search, ray_range rays, ls_plane mirror) {
    double restitution = search->problem->options->bank->restitution;
    if (rays.image.grips) {
        /* They all have one direction by now, and so get one impulse. */
        ls_vec3 way = rays.edges[0];
        double closing = (1 + restitution) * dot(way, mirror.normal);
        return slipped(rays, mirror, scaled(across(way, mirror.normal), 1 / closing), restitution);
    }
    double height = larger(height_over(mirror, rays.source), LEAST_HEIGHT * search->range);
    ls_vec3 rate = scaled(mirror.normal, 1 / (restitution * height));
    rays.edges[0] = rays.edges[1] = mirror.normal;
    rays.image = (lsi_route_image){after_shear(&rays.image.map, mirror, scaled(mirror.normal, -1)),
                                   true, rate, .beyond = -dot(mirror.point, rate)};
    return rays;
}

static void follow_range(const image_listing *listing, ray_range rays, int bounces) {
    if (bounces == listing->route->count) {
        listing->take(listing->context, &rays.image);
        return;
    }
    const ls_bank *bank = listing->search->problem->options->bank;
    ls_plane mirror = listing->route->mirrors[bounces];
    if (must_stop(listing->search->problem) || !keep_toward(&rays, scaled(mirror.normal, -1))) {
        return;
    }
    bool may_grip = true;
    for (int sign = -1; sign <= 1; sign += 2) {
        ls_vec3 slip = scaled(perpendicular(mirror.normal), sign);
        ls_vec3 keeps_slipping =
            add_scaled(slip, mirror.normal, bank->friction * (1 + bank->restitution));
        ray_range slipping = rays;
        if (may_grip && keep_toward(&slipping, keeps_slipping)) {
            ls_vec3 tilt = scaled(slip, -bank->friction);
            follow_range(listing, slipped(slipping, mirror, tilt, bank->restitution), bounces + 1);
            may_grip = keep_toward(&rays, scaled(keeps_slipping, -1));
        }
    }
    if (may_grip) {
        follow_range(listing, gripped(listing->search, rays, mirror), bounces + 1);
    }
}

void lsi_each_friction_image(const lsi_bank_search *search, const lsi_route *route,
                             lsi_image_fn *take, void *context) {
    ls_vec3 normal = route->mirrors[0].normal, along = perpendicular(normal);
    ls_vec3 closing = scaled(normal, -LEAST_CLOSING);
    ray_range all = {{add(closing, along), sub(closing, along)}, .image.map.matrix = diagonal(1)};
    if (search->problem->options->planar) {
        follow_range(&(image_listing){search, route, take, context}, all, 0);
        return;
    }
    LSI_ASSERT(route->count == 1);
    const ls_bank *bank = search->problem->options->bank;
    take(context, &(lsi_route_image){lsi_image_map(search, route, 1), .face = route->mirrors[0],
                                     .skew = bank->friction * (1 + 1 / bank->restitution)});
    all = gripped(search, all, route->mirrors[0]);
    take(context, &all.image);
}
