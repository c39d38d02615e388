#include "faces.h"

#include "lattice.h"
#include "surface_kind.h"

#define FOUND_FACE_TICKS 2

/* Cover is looked for this share of its size in front of a face. */
#define IN_FRONT 1e-6

typedef struct face_listing {
    const ls_surface *surface;
    ls_vec3 origin; /* a survey's own is moved while it is in a tile */
    lsi_face_fn *take;
    void *context;
} face_listing;

typedef struct cover_test {
    const lsi_face *face;
    ls_vec3 in_front; /* just off the middle of the face */
    double skin;
    bool is_covered;
} cover_test;

/* A convex solid that holds a face's corners holds the face. */
static void test_cover(lsi_survey *survey, const lsi_solid *solid) {
    cover_test *test = survey->context;
    double skin = test->skin + solid->skin;
    bool covers = survey_goes_on(survey, 1) &&
                  solid_nearest(solid, test->in_front, skin, test->face->normal).gap < -8 * skin;
    for (int i = 0; i < test->face->count && covers; i++) {
        covers = solid_nearest(solid, test->face->corners[i], skin, zero_vector()).gap <= 4 * skin;
    }
    test->is_covered |= covers;
    survey->is_done |= covers;
}

static bool is_covered(const lsi_survey *found_by, const lsi_face *face) {
    const face_listing *listing = found_by->context;
    ls_vec3 origin = listing->origin;
    ls_vec3 middle = face_middle(face);
    double size = distance(middle, face->corners[0]);
    double skin = LSI_PLACE_SKIN * (largest_component(origin) + largest_component(middle) + size);
    cover_test test = {face, add_scaled(middle, face->normal, IN_FRONT * size), skin, false};
    lsi_survey survey;
    survey_start(&survey, &found_by->view, test_cover, &test);
    survey.view.origin = origin;
    survey_along(&survey, test.in_front, test.in_front, skin);
    lsi_survey_surface(&survey, listing->surface);
    return test.is_covered;
}

static void offer_face(lsi_survey *survey, lsi_face *face) {
    const face_listing *listing = survey->context;
    face->normal = without_minus_zero(face->normal);
    face->label = survey->source.label;
    /* A whole tile has been judged by its neighbours already. */
    if (survey_goes_on(survey, FOUND_FACE_TICKS) &&
        (face->count == 0 || survey->grid || !is_covered(survey, face))) {
        survey->is_done = !listing->take(listing->context, face);
    }
}

static bool is_beside_full_tile(const lsi_survey *survey, int axis, int step) {
    const ls_label *at = &survey->source.label;
    int column = at->column + (axis == 0 ? step : 0);
    int row = at->row + (axis == 1 ? step : 0);
    int layer = at->layer + (axis == 2 ? step : 0);
    const ls_grid_def *def = &survey->grid->def;
    return has_tile(def, column, row, layer) &&
           *tile_at(def, column, row, layer) > def->shape_count;
}

static void offer_box_face(lsi_survey *survey, const lsi_solid *box, int axis, int step) {
    ls_vec3 min = box->points[0];
    ls_vec3 max = box->points[1];
    min.z = box->is_flat ? 0 : min.z;
    max.z = box->is_flat ? 0 : max.z;
    lsi_face face = {.normal = scaled(axis_vector(axis), step), .count = box->is_flat ? 2 : 4};
    /* Bit i of a corner's number says whether it is at the box's max on axis i. */
    int first = 1 << (box->is_flat ? 1 - axis : (axis + 1) % 3);
    int second = 1 << (axis + 2) % 3;
    int round[4] = {0, first, first | second, second};
    for (int i = 0; i < face.count; i++) {
        int corner = round[i] | (step > 0) << axis;
        face.corners[i] = vec3(corner & 1 ? max.x : min.x, corner & 2 ? max.y : min.y,
                               corner & 4 ? max.z : min.z);
    }
    if (!is_zero(sub(face.corners[0], face.corners[1])) &&
        (box->is_flat || !is_zero(sub(face.corners[0], face.corners[3])))) {
        offer_face(survey, &face);
    }
}

/* A face with these of a solid's corners, moved out by its radius. */
static void offer_corners(lsi_survey *survey, const lsi_solid *solid, int first, int count,
                          ls_vec3 normal) {
    lsi_face face = {.normal = normal, .count = count};
    for (int i = 0; i < count; i++) {
        face.corners[i] = add_scaled(solid->points[(first + i) % 4], normal, solid->radius);
    }
    bool stops = !solid->is_one_way || dot(normal, solid->normal) > 0;
    if (stops && !is_zero(sub(face.corners[0], face.corners[1]))) {
        offer_face(survey, &face);
    }
}

static void offer_faces(lsi_survey *survey, const lsi_solid *solid) {
    if (solid->kind == LSI_HALF_SPACE) {
        offer_face(survey, &(lsi_face){.normal = solid->normal, .corners = {solid->points[0]}});
    } else if (solid->kind == LSI_BOX) {
        for (int i = 0; i < (solid->is_flat ? 4 : 6); i++) {
            int step = i % 2 ? 1 : -1;
            if (!(survey->grid && is_beside_full_tile(survey, i / 2, step))) {
                offer_box_face(survey, solid, i / 2, step);
            }
        }
    } else if (solid->kind == LSI_PRISM) {
        offer_corners(survey, solid, 0, solid->corners, solid->normal);
    } else if (solid->kind == LSI_POLYTOPE && solid->corners == 4) {
        offer_corners(survey, solid, 0, 2, solid->slabs[0].axis);
        offer_corners(survey, solid, 1, 2, vec3(1, 0, 0));
        offer_corners(survey, solid, 2, 2, solid->slabs[1].axis);
        offer_corners(survey, solid, 3, 2, vec3(-1, 0, 0));
    } else if (solid->kind == LSI_POLYTOPE && (solid->corners == 3 || solid->is_flat)) {
        offer_corners(survey, solid, 0, solid->corners, solid->slabs[0].axis);
        offer_corners(survey, solid, 0, solid->corners, scaled(solid->slabs[0].axis, -1));
    }
}

void lsi_each_face(const lsi_view *view, const ls_surface *surface, lsi_bounds bounds,
                   lsi_face_fn *take, void *context) {
    face_listing listing = {surface, view->origin, take, context};
    lsi_survey survey;
    survey_start(&survey, view, offer_faces, &listing);
    survey.view.shape = ball_shape(0);
    bounds.min = most_of(bounds.min, each(-LSI_ENDLESS));
    bounds.max = least_of(bounds.max, each(LSI_ENDLESS));
    ls_vec3 middle = midway(bounds.min, bounds.max);
    double skin = LSI_PLACE_SKIN * (largest_component(middle) + largest_component(view->origin));
    survey.region =
        region_between(middle, middle, add(sub(bounds.max, middle), each(skin + DBL_MIN)));
    lsi_survey_surface(&survey, surface);
}
