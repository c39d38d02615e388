/* Symbolic perturbation, done with numbers. At a seam the ball is exactly on several faces, and no
 * one of them can say whether it is exposed. So the ball is moved a little way into the open space
 * that it came from, and a ray is cast from there: whatever face that meets first is exposed. The
 * cones have no scale, so only the order of these sizes matters. */
#include "junction.h"

#include <limits.h>

/* How far aside a ray is moved, to get off a face that it runs along. */
#define ASIDE 1e-3

/* A further nudge in no particular direction, which keeps it off every edge. */
#define SKEW 1e-5

/* Cones are grown by this much to close their seams, or shrunk to open them. */
#define SEAL 1e-9

#define MOST_NORMALS 12

/* A ray should start on the side of each face that the ball came from. Being wrong about a thin
 * wall counts as this many faces, since the ball would then have gone through it. */
#define WRONG_SIDE_OF_WALL 8

static bool cone_holds(const lsi_solid_cone *cone, ls_vec3 point, double growth) {
    for (int i = 0; i < cone->count; i++) {
        if (dot(cone->faces[i].normal, point) > growth) {
            return false;
        }
    }
    return is_zero(cone->front);
}

static bool is_open(const lsi_junction *junction, ls_vec3 point, double growth) {
    for (int i = 0; i < junction->cone_count; i++) {
        if (cone_holds(&junction->cones[i], point, growth)) {
            return false;
        }
    }
    return true;
}

/* A one-way wall stops things only with its front. */
static bool stops_with(const lsi_solid_cone *cone, const lsi_cone_face *face) {
    return is_zero(cone->front) || dot(face->normal, cone->front) > ASIDE;
}

/* Cyrus and Beck's clipping of the ray against each cone. */
static lsi_entry first_entry(const lsi_junction *junction, ls_vec3 from, double growth) {
    lsi_entry entry = {from, NULL, zero_vector()};
    double soonest = LSI_INFINITY;
    for (const lsi_solid_cone *cone = junction->cones;
         cone < junction->cones + junction->cone_count; cone++) {
        const lsi_cone_face *way_in = NULL;
        double enters = 0;
        double leaves = soonest;
        /* Shrunk, an edge lies a little behind the face of a neighbour that it is flush with. */
        double level = growth < 0 ? growth * (1 + ASIDE * cone->count) : growth;
        for (const lsi_cone_face *face = cone->faces; face < cone->faces + cone->count; face++) {
            double gap = dot(face->normal, from) - level;
            if (face->rate >= 0) {
                leaves = gap > 0 ? 0 : face->rate > 0 ? smaller(-gap / face->rate, leaves) : leaves;
            } else if (gap / -face->rate > enters) {
                enters = gap / -face->rate;
                way_in = face;
            }
        }
        if (way_in && enters < leaves && stops_with(cone, way_in)) {
            soonest = enters;
            entry = (lsi_entry){from, cone, way_in->normal};
        }
    }
    return entry;
}

lsi_entry lsi_box_entry(const lsi_junction *junction) {
    return first_entry(junction, zero_vector(), -SEAL);
}

/* Judged just in front of the middle of the face. */
static bool is_exposed(const lsi_junction *junction, const lsi_solid_cone *cone,
                       const lsi_cone_face *face) {
    ls_vec3 in_front = scaled(face->normal, ASIDE);
    for (int i = 0; i < cone->count; i++) {
        in_front = sub(in_front, across(cone->faces[i].normal, face->normal));
    }
    return is_open(junction, in_front, -SEAL);
}

lsi_entry lsi_grazed_face(const lsi_junction *junction) {
    lsi_entry entry = {zero_vector(), NULL, zero_vector()};
    double gentlest = -1;
    for (int i = 0; i < junction->cone_count; i++) {
        const lsi_solid_cone *cone = &junction->cones[i];
        for (const lsi_cone_face *face = cone->faces; face < cone->faces + cone->count; face++) {
            /* One that it is known to have come at is better than any that it may have. */
            double gentleness = 2 * face->came_from - fabs(face->rate);
            if (gentleness > gentlest && stops_with(cone, face) &&
                is_exposed(junction, cone, face)) {
                gentlest = gentleness;
                entry = (lsi_entry){zero_vector(), cone, face->normal};
            }
        }
    }
    return entry;
}

/* Keeps the rays from those open places that best agree with where the ball came from. */
typedef struct ray_trials {
    const lsi_junction *junction;
    int least_conflict;
    lsi_passage passage;
} ray_trials;

static int conflict_at(const lsi_junction *junction, ls_vec3 place) {
    int conflict = 0;
    for (int i = 0; i < junction->face_count; i++) {
        const lsi_cone_face *face = &junction->faces[i];
        if (face->came_from * dot(face->normal, place) < 0) {
            conflict += face->is_thin ? WRONG_SIDE_OF_WALL : 1;
        }
    }
    return conflict;
}

/* The direction of a place far along a ray, beyond every plane that it crosses. */
static ls_vec3 far_along_ray(const lsi_junction *junction, ls_vec3 from) {
    double weight = ASIDE;
    for (int i = 0; i < junction->face_count; i++) {
        double rate = fabs(junction->faces[i].rate);
        weight = rate > SEAL ? smaller(weight, rate / 2) : weight;
    }
    ls_vec3 aside = unit_or(across(from, junction->heading), zero_vector());
    return add_scaled(junction->heading, aside, weight);
}

static void try_ray(ray_trials *trials, ls_vec3 from) {
    const lsi_junction *junction = trials->junction;
    ls_vec3 arbitrary = vec3(0.5317, 0.7139, junction->is_flat ? 0 : 0.4559);
    from = add_scaled(from, arbitrary, SKEW);
    int conflict = conflict_at(junction, from);
    if (conflict > trials->least_conflict || !is_open(junction, from, SEAL)) {
        return;
    }
    lsi_passage *passage = &trials->passage;
    if (conflict < trials->least_conflict) {
        trials->least_conflict = conflict;
        passage->can_pass = passage->can_strike = false;
        passage->is_through_wall = conflict >= WRONG_SIDE_OF_WALL;
    }
    lsi_entry entry = first_entry(junction, from, SEAL);
    if (entry.cone && !passage->can_strike) {
        passage->can_strike = true;
        passage->entry = entry;
    } else if (!entry.cone && !passage->can_pass) {
        passage->can_pass = true;
        passage->passed_side = far_along_ray(junction, from);
    }
}

/* Tries three rays, each moved a little way `aside`: from behind the ball, from ahead of it, and
 * from the side that was last known to be open. */
static void try_aside(ray_trials *trials, ls_vec3 aside) {
    const lsi_junction *junction = trials->junction;
    aside = scaled(unit_or(aside, zero_vector()), ASIDE);
    try_ray(trials, sub(aside, junction->heading));
    try_ray(trials, add(aside, junction->heading));
    try_ray(trials, add(aside, junction->side));
}

/* Thin walls' normals come first, as a vertex of a mesh may have more than there is room for. */
static int distinct_normals(const lsi_junction *junction, ls_vec3 *normals) {
    int count = 0;
    for (int i = 0; i < 2 * junction->face_count && count < MOST_NORMALS; i++) {
        const lsi_cone_face *face = &junction->faces[i % junction->face_count];
        bool is_new = face->is_thin == (i < junction->face_count);
        for (int j = 0; j < count && is_new; j++) {
            is_new = dot(normals[j], face->normal) < 1 - SEAL;
        }
        if (is_new) {
            normals[count++] = face->normal;
        }
    }
    return count;
}

/* The open space between two faces holds the sum of their normals, and so on for three. */
lsi_passage lsi_point_passage(const lsi_junction *junction) {
    ray_trials trials = {.junction = junction, .least_conflict = INT_MAX};
    ls_vec3 normals[MOST_NORMALS];
    int count = distinct_normals(junction, normals);
    try_aside(&trials, zero_vector());
    for (int i = 0; i < count; i++) {
        for (int j = i; j < count; j++) {
            try_aside(&trials, add(normals[i], normals[j]));
        }
    }
    for (int i = 0; i < count && trials.least_conflict > 0; i++) {
        for (int j = i; j < count; j++) {
            try_ray(&trials, add(normals[i], normals[j]));
            for (int k = j + 1; k < count; k++) {
                try_ray(&trials, add(add(normals[i], normals[j]), normals[k]));
            }
        }
    }
    return trials.passage;
}
