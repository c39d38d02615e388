#include "linear_leap.h"

#include "../math/matrix.h"

/* The most by which steps may magnify rounding. */
#define MOST_GROWTH 1e6

/* Where some steps take a flight and how fast it then is, as maps of its velocity before them. */
typedef struct step_maps {
    lsi_affine moved, velocity;
} step_maps;

static lsi_affine composed(const lsi_affine *second, const lsi_affine *first) {
    return (lsi_affine){product(&second->matrix, &first->matrix), mapped(second, first->offset)};
}

static step_maps in_sequence(const step_maps *first, const step_maps *second) {
    lsi_affine further = composed(&second->moved, &first->velocity);
    const lsi_matrix *a = &first->moved.matrix, *b = &further.matrix;
    return (step_maps){{{add(a->x, b->x), add(a->y, b->y), add(a->z, b->z)},
                        add(first->moved.offset, further.offset)},
                       composed(&second->velocity, &first->velocity)};
}

/* keep * velocity + push * acceleration */
static lsi_affine kept_and_pushed(const ls_projectile *projectile, double keep, double push) {
    ls_vec3 spin = scaled(projectile->def.magnus, push);
    return (lsi_affine){
        {vec3(keep, spin.z, -spin.y), vec3(-spin.z, keep, spin.x), vec3(spin.y, -spin.x, keep)},
        sub(scaled(projectile->pull, push), cross(spin, projectile->def.wind))};
}

static simd4_vec3 lanes_mapped(const lsi_affine *map, simd4_vec3 lanes) {
    return simd4_vec3_of(
        mapped(map, simd4_vec3_lane(lanes, 0)), mapped(map, simd4_vec3_lane(lanes, 1)),
        mapped(map, simd4_vec3_lane(lanes, 2)), mapped(map, simd4_vec3_lane(lanes, 3)));
}

bool lsi_has_spun_out(const ls_projectile *projectile, double time) {
    const lsi_step_rule *rule = &projectile->rule;
    double turn = rule->push * projectile->def.step * length(projectile->def.magnus);
    return time * rule->per_second * log(hypot(rule->keep, turn)) > log(MOST_GROWTH);
}

lsi_leap lsi_linear_leap(const ls_projectile *projectile, const simd4_vec3 *velocity, int steps) {
    LSI_ASSERT(has_linear_steps(projectile));
    const lsi_step_rule *rule = &projectile->rule;
    double step = projectile->def.step;
    step_maps doubled = {
        kept_and_pushed(projectile, rule->move_keep * step, rule->move_push * square(step)),
        kept_and_pushed(projectile, rule->keep, rule->push * step)};
    step_maps all = {{diagonal(0), zero_vector()}, {diagonal(1), zero_vector()}};
    for (; steps > 0; steps /= 2) {
        if (steps % 2 == 1) {
            all = in_sequence(&all, &doubled);
        }
        doubled = in_sequence(&doubled, &doubled);
    }
    return (lsi_leap){lanes_mapped(&all.moved, *velocity), lanes_mapped(&all.velocity, *velocity),
                      0};
}
