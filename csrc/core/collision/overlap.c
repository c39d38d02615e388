#include "overlap.h"

#include "surface_kind.h"

/* A face is judged along a ray that goes in from its edge, and rises from it at this slope. */
#define FRONT_SLOPE 0.01

#define FLUSH_COSINE (1 - 1e-12)

/* The spot of the touched solid that is nearest to the ball's centre, and its faces there. */
typedef struct touched_spot {
    const lsi_sweep *sweep;
    ls_vec3 point;
    lsi_near_face faces[LSI_MOST_NEAR_FACES];
    int count;
    bool is_wall; /* of no thickness: its rims are not faces */
    bool is_covered;
} touched_spot;

/* Whether the ball is running into this face. */
static bool is_in_the_way(const touched_spot *spot, const lsi_near_face *face) {
    const lsi_touch *touch = &spot->sweep->touch;
    double height = dot(sub(touch->state.position, spot->point), face->normal);
    return face->is_thin == spot->is_wall && height > LSI_SEAM_SKINS * touch->skin &&
           dot(touch->state.velocity, face->normal) < 0;
}

/* A face is covered by a solid that has a face in the same plane, or lies just in front of it. */
static bool is_face_covered(const touched_spot *spot, ls_vec3 normal, const lsi_near_face *cover,
                            int count) {
    ls_vec3 inward = zero_vector();
    for (int i = 0; i < spot->count; i++) {
        inward = sub(inward, across(spot->faces[i].normal, normal));
    }
    ls_vec3 in_front = add_scaled(inward, normal, FRONT_SLOPE);
    bool is_inside = true;
    for (int i = 0; i < count; i++) {
        if (dot(cover[i].normal, normal) > FLUSH_COSINE) {
            return true;
        }
        is_inside = is_inside && dot(cover[i].normal, in_front) < -LSI_GRAZE;
    }
    return is_inside;
}

static void try_cover(lsi_survey *survey, const lsi_solid *solid) {
    touched_spot *spot = survey->context;
    const lsi_touch *touch = &spot->sweep->touch;
    double skin = touch->skin + solid->skin;
    double gap = solid_nearest(solid, touch->state.position, skin, zero_vector()).gap;
    if (!is_inside_at(spot->sweep, gap, skin)) {
        return;
    }
    lsi_solid bare = lsi_solid_bare(solid, &survey->view.shape);
    double within = LSI_SEAM_SKINS * skin;
    if (fabs(solid_nearest(&bare, spot->point, skin, zero_vector()).gap) > within) {
        return;
    }
    lsi_near_face cover[LSI_MOST_NEAR_FACES];
    int count = lsi_near_faces(&bare, spot->point, skin, within, cover);
    for (int i = 0; i < spot->count; i++) {
        if (is_in_the_way(spot, &spot->faces[i]) &&
            !is_face_covered(spot, spot->faces[i].normal, cover, count)) {
            return;
        }
    }
    spot->is_covered = survey->is_done = true;
}

bool lsi_carries_on_overlap(const lsi_sweep *sweep, const ls_surface *surface,
                            const lsi_solid *touched) {
    const lsi_view *view = &sweep->survey.view;
    ls_vec3 centre = sweep->touch.state.position;
    double skin = sweep->touch.skin + touched->skin;
    lsi_solid bare = lsi_solid_bare(touched, &view->shape);
    touched_spot spot = {.sweep = sweep, .point = lsi_closest_point(&bare, centre, skin)};
    spot.count = lsi_near_faces(&bare, spot.point, skin, LSI_SEAM_SKINS * skin, spot.faces);
    for (int i = 0; i < spot.count; i++) {
        spot.is_wall |= spot.faces[i].is_thin;
    }
    lsi_survey survey;
    survey_start(&survey, view, try_cover, &spot);
    survey_along(&survey, centre, centre, skin);
    lsi_survey_surface(&survey, surface);
    return spot.is_covered;
}
