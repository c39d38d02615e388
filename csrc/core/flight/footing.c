#include "footing.h"

/* Normals whose cross product is no longer than this do not make a groove. */
#define PARALLEL 1e-7

/* A push that enters a face by this share of itself is running along it. */
#define ROUNDING 1e-12

static ls_vec3 normal_of(const lsi_footing *footing, int index) {
    return footing->holds[index].normal;
}

/* For three faces, it is square to the triangle that their normals span. */
ls_vec3 lsi_way_off_footing(const lsi_footing *footing) {
    ls_vec3 first = normal_of(footing, 0), sum = first;
    for (int i = 1; i < footing->count; i++) {
        sum = add(sum, normal_of(footing, i));
    }
    if (footing->count == 3) {
        ls_vec3 way = cross(sub(normal_of(footing, 1), first), sub(normal_of(footing, 2), first));
        double volume = dot(way, first);
        sum = fabs(volume) > PARALLEL ? scaled(way, volume) : sum;
    }
    return unit_or(sum, first);
}

ls_vec3 lsi_along_footing(const lsi_footing *footing, ls_vec3 vector) {
    if (footing->count == 0) {
        return vector;
    }
    ls_vec3 first = normal_of(footing, 0);
    if (footing->count > 2) {
        return zero_vector();
    }
    ls_vec3 groove = footing->count == 2 ? cross(first, normal_of(footing, 1)) : zero_vector();
    if (largest_component(groove) <= PARALLEL) {
        /* Twice, so that what rounding leaves is a share of the result, and not of the vector. */
        return across(across(vector, first), first);
    }
    groove = unit_or(groove, groove);
    return scaled(groove, dot(vector, groove));
}

/* Cramer's rule. For two faces, the groove between them stands in for the third normal. */
void lsi_footing_loads(const lsi_footing *footing, ls_vec3 push, double *loads) {
    LSI_ASSERT(footing->count >= 1 && footing->count <= 3);
    ls_vec3 first = normal_of(footing, 0);
    if (footing->count == 1) {
        loads[0] = -dot(push, first);
        return;
    }
    ls_vec3 second = normal_of(footing, 1);
    ls_vec3 groove = cross(first, second);
    ls_vec3 third = footing->count == 3 ? normal_of(footing, 2) : unit_or(groove, zero_vector());
    double volume = dot(groove, third);
    double factor = fabs(volume) > PARALLEL ? -1 / volume : (double)NAN;
    loads[0] = factor * dot(push, cross(second, third));
    loads[1] = factor * dot(push, cross(third, first));
    loads[2] = factor * dot(push, groove);
}

static lsi_footing some_of(const lsi_footing *footing, unsigned chosen) {
    lsi_footing some = {.count = 0};
    for (int i = 0; i < footing->count; i++) {
        if (chosen >> i & 1) {
            some.holds[some.count++] = footing->holds[i];
        }
    }
    return some;
}

static bool can_bear(const lsi_footing *some, const lsi_footing *all, ls_vec3 push) {
    double loads[3];
    if (some->count > 0) {
        lsi_footing_loads(some, push, loads);
    }
    for (int i = 0; i < some->count; i++) {
        if (!(loads[i] >= 0)) {
            return false;
        }
    }
    ls_vec3 left = lsi_along_footing(some, push);
    for (int i = 0; i < all->count; i++) {
        if (dot(left, normal_of(all, i)) < -ROUNDING * largest_component(push)) {
            return false;
        }
    }
    return true;
}

/* A linear complementarity problem, so small that every set of faces can be tried, fewest first. */
lsi_footing lsi_pressed_footing(const lsi_footing *footing, ls_vec3 push) {
    /* One bit for each face. */
    static const unsigned char sets[] = {0, 1, 2, 4, 8, 3, 5, 6, 9, 10, 12, 7, 11, 13, 14};
    for (size_t i = 0; i < sizeof sets; i++) {
        if (sets[i] >> footing->count == 0) {
            lsi_footing some = some_of(footing, sets[i]);
            if (can_bear(&some, footing, push)) {
                return some;
            }
        }
    }
    return some_of(footing, 1); /* the faces are all but parallel */
}

/* The contact is the mean of those with the faces, weighted by their loads. That is exact for one
 * face and for an even groove, where a ball rolls on a smaller radius than its own. */
lsi_grip lsi_grip_under(const ls_bounce_def *bounce, const lsi_footing *footing, ls_vec3 push) {
    double loads[3];
    lsi_footing_loads(footing, push, loads);
    double total = 0;
    ls_vec3 reaction = zero_vector();
    for (int i = 0; i < footing->count; i++) {
        total += larger(loads[i], 0);
        reaction = add_scaled(reaction, normal_of(footing, i), larger(loads[i], 0));
    }
    bool is_shared = footing->count > 1 && total > DBL_MIN;
    lsi_grip grip;
    grip.lever = is_shared ? scaled(reaction, 1 / total) : normal_of(footing, 0);
    grip.limit = bounce->friction * total;
    grip.turning = bounce->inertia > 0 ? 1 / larger(bounce->inertia, 1 / LS_LARGEST) : 0;
    grip.mobility = 1 + grip.turning * dot(grip.lever, grip.lever);
    return grip;
}

lsi_motion lsi_rubbed(const lsi_footing *footing, const lsi_grip *grip, lsi_motion motion) {
    if (!(grip->limit > 0)) {
        return motion;
    }
    ls_vec3 slip = slip_of(footing, grip, motion);
    double share = smaller(grip->limit / length(slip), 1 / grip->mobility);
    return with_friction(grip, motion, scaled(slip, -share));
}
