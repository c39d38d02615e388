#include "seam.h"

#include "junction.h"
#include "overlap.h"
#include "surface_kind.h"

#define SEAM_TICKS 10
#define FACE_TICKS 8

/* In skins: a ball that has moved this far has certainly moved. */
#define CLEAR_MOVE 64

/* The rate through a face that the ball runs along, but curves away from or into. */
#define CURVING 1e-12

/* A side whose cosine with a normal is under this runs along that face. */
#define SIDE_BLUR 1e-10

/* The solids at the sweep's touch. */
typedef struct seam {
    lsi_sweep *sweep;
    const ls_surface *surface;
    double duration; /* of the leg so far, or of its last piece at least */
    lsi_junction junction;
    bool is_crowded;     /* there was no room for them all */
    bool is_overlapping; /* the ball is inside another */
    bool drops_overlap;  /* those that carry that one on are left out... */
    bool has_dropped;    /* ...and there was one */
    bool has_only_prisms;
    bool is_sliding;    /* it came here along one's face */
    bool is_coming_out; /* it came here through one's inside */
} seam;

static int sign_beyond(double value, double blur) {
    return (value > blur) - (value < -blur);
}

/* Which way the piece first leaves a plane through the ball, if it does. */
static int curving_through(const seam *here, ls_vec3 normal) {
    const lsi_touch *touch = &here->sweep->touch;
    lsi_piece *piece = here->sweep->piece;
    double level = dot(touch->state.position, normal);
    lsi_barrier outer = {scaled(normal, -1), -level - 2 * touch->skin, 0, 0};
    lsi_barrier inner = {normal, level - 2 * touch->skin, 0, 0};
    double out = lsi_piece_crossing(piece, &outer, touch->time, piece->end);
    double in = lsi_piece_crossing(piece, &inner, touch->time, smaller(out, piece->end));
    return (out < in) - (in < out);
}

/* 1 if the ball is clearly moving in through a plane, -1 if out, else 0. */
static int approach_to(const seam *here, ls_vec3 normal, double skin) {
    const lsi_touch *touch = &here->sweep->touch;
    return sign_beyond(-dot(touch->state.velocity, normal) * here->duration / 2, CLEAR_MOVE * skin);
}

static bool has_travelled(const seam *here) {
    const lsi_touch *touch = &here->sweep->touch;
    return largest_component(touch->state.position) +
               largest_component(touch->state.velocity) * here->duration >
           CLEAR_MOVE * touch->skin;
}

/* The side of a face's plane that the ball is on: by where it is, by how it moves, by where its leg
 * began, or else by what was known then. That still holds for a solid that it has slid along. */
static int side_of_face(const seam *here, const lsi_near_face *face, const lsi_solid *solid,
                        bool has_slid) {
    const lsi_sweep *sweep = here->sweep;
    double skin = sweep->touch.skin + solid->skin;
    int side = sign_beyond(face->gap, 4 * skin);
    side = side ? side : approach_to(here, face->normal, skin);
    if (!side && solid->is_one_way) {
        return sign_beyond(dot(solid->normal, face->normal), 0.5);
    }
    side = side ? side : sign_beyond(-dot(sweep->touch.state.position, face->normal), 8 * skin);
    bool is_as_it_bounced = has_bounced(sweep) && (has_slid || !has_travelled(here));
    if (!side && (face->is_thin || is_as_it_bounced)) {
        side = sign_beyond(dot(here->junction.side, face->normal), SIDE_BLUR);
    }
    return side;
}

static void add_cone(seam *here, const lsi_solid *solid, const lsi_source *source) {
    const lsi_touch *touch = &here->sweep->touch;
    lsi_junction *junction = &here->junction;
    double skin = touch->skin + solid->skin;
    lsi_near_face near[LSI_MOST_NEAR_FACES];
    int count = lsi_near_faces(solid, touch->state.position, skin, LSI_SEAM_SKINS * skin, near);
    lsi_cone_face *faces = &junction->faces[junction->face_count];
    junction->face_count += count;
    junction->cones[junction->cone_count++] =
        (lsi_solid_cone){faces, count, solid->is_one_way ? solid->normal : zero_vector(), *source};
    bool came_along = false;
    bool reaches_back = true;
    bool came_through = true;
    for (int i = 0; i < count; i++) {
        ls_vec3 normal = near[i].normal;
        double rate = dot(junction->heading, normal);
        if (fabs(rate) <= LSI_GRAZE) {
            rate = CURVING * curving_through(here, normal);
            came_along |= fabs(dot(touch->state.position, normal)) <= CLEAR_MOVE * skin;
        } else if (rate > 0 && curving_through(here, normal) < 0) {
            rate = -CURVING; /* too slow to get clear */
        }
        reaches_back &= rate >= -CURVING;
        came_through &= approach_to(here, normal, skin) < 0;
        faces[i] = (lsi_cone_face){normal, rate, 0, near[i].is_thin};
    }
    bool has_slid = came_along && reaches_back;
    for (int i = 0; i < count; i++) {
        faces[i].came_from = side_of_face(here, &near[i], solid, has_slid);
    }
    here->is_sliding |= has_slid;
    here->is_coming_out |= came_through;
    here->has_only_prisms &= solid->kind == LSI_PRISM && source->part == touch->source.part;
}

static void gather_solid(lsi_survey *survey, const lsi_solid *solid) {
    seam *here = survey->context;
    const lsi_touch *touch = &here->sweep->touch;
    double skin = touch->skin + solid->skin;
    double gap = solid_nearest(solid, touch->state.position, skin, zero_vector()).gap;
    if (!survey_goes_on(survey, 1) || gap > LSI_SEAM_SKINS * skin) {
        return;
    }
    if (is_inside_at(here->sweep, gap, skin)) {
        here->is_overlapping = true;
    } else if (here->drops_overlap && lsi_carries_on_overlap(here->sweep, here->surface, solid)) {
        here->has_dropped = true;
    } else if (here->junction.cone_count == LSI_MOST_CONES ||
               here->junction.face_count + LSI_MOST_NEAR_FACES > LSI_MOST_CONE_FACES) {
        here->is_crowded = survey->is_done = true;
    } else {
        add_cone(here, solid, &survey->source);
    }
}

static void gather_solids(seam *here, bool drops_overlap) {
    const lsi_touch *touch = &here->sweep->touch;
    here->junction.cone_count = here->junction.face_count = 0;
    here->is_crowded = here->is_overlapping = here->has_dropped = false;
    here->is_sliding = here->is_coming_out = false;
    here->has_only_prisms = true;
    here->drops_overlap = drops_overlap;
    lsi_survey survey;
    survey_start(&survey, &here->sweep->survey.view, gather_solid, here);
    survey_along(&survey, touch->state.position, touch->state.position,
                 2 * LSI_SEAM_SKINS * touch->skin);
    lsi_survey_surface(&survey, here->surface);
    spend(survey.view.budget, SEAM_TICKS + FACE_TICKS * here->junction.face_count);
}

static lsi_seam_verdict left_to_itself(const seam *here) {
    return here->sweep->touch.kind == LSI_ON_EDGE ? LSI_ALONE : LSI_CONTACT;
}

static lsi_seam_verdict contact_with(seam *here, const lsi_solid_cone *cone, ls_vec3 normal) {
    lsi_touch *touch = &here->sweep->touch;
    touch->normal = normal;
    touch->source = cone->source;
    return LSI_CONTACT;
}

/* A ball that goes into nothing may still have a contact, with the face that it runs along. */
static lsi_seam_verdict graze_or_pass(seam *here, ls_vec3 passed_side) {
    if (here->sweep->counts_grazes && has_travelled(here) && !here->is_sliding &&
        !here->has_dropped) {
        lsi_entry graze = lsi_grazed_face(&here->junction);
        if (graze.cone) {
            return contact_with(here, graze.cone, graze.normal);
        }
    }
    here->sweep->departure.side = passed_side;
    return here->has_dropped ? LSI_BURIED : LSI_PASSES;
}

static lsi_seam_verdict judge_point(seam *here) {
    if (here->is_coming_out) {
        return LSI_BURIED;
    }
    lsi_passage passage = lsi_point_passage(&here->junction);
    bool is_sure_blow = here->sweep->touch.kind == LSI_STRIKING && !here->sweep->was_inside;
    if (is_sure_blow && passage.is_through_wall && !passage.can_strike) {
        here->sweep->touch.kind = LSI_WEDGED;
        return LSI_CONTACT;
    }
    /* A shot from the open that just clips a corner has hit it, as it would a lone solid's. */
    bool may_clip = has_travelled(here) && !here->is_sliding;
    if (passage.can_strike && (may_clip || !passage.can_pass)) {
        here->sweep->touch.side = passage.entry.from;
        return contact_with(here, passage.entry.cone, passage.entry.normal);
    }
    if (passage.can_pass) {
        return graze_or_pass(here, passage.passed_side);
    }
    /* No open space was found. If the ball is known to be in some, that is only too narrow. */
    bool is_in_the_open = !here->sweep->was_inside && (may_clip || has_bounced(here->sweep));
    return is_in_the_open ? left_to_itself(here) : LSI_BURIED;
}

static lsi_seam_verdict judge_box(seam *here) {
    lsi_entry entry = lsi_box_entry(&here->junction);
    return entry.cone ? contact_with(here, entry.cone, entry.normal)
                      : graze_or_pass(here, here->junction.heading);
}

/* Rounded solids overlap at their seams, so each can tell a blow. What one cannot tell is whether
 * the ball was already sliding on its neighbour. */
static lsi_seam_verdict judge_ball(seam *here) {
    const lsi_touch *touch = &here->sweep->touch;
    if (!here->has_dropped) {
        return touch->kind == LSI_GRAZING && here->is_sliding ? LSI_PASSES : LSI_CONTACT;
    }
    for (int i = 0; i < here->junction.cone_count; i++) {
        const lsi_solid_cone *cone = &here->junction.cones[i];
        if (cone->faces[0].rate < 0 && dot(cone->faces[0].normal, cone->front) >= 0) {
            return contact_with(here, cone, cone->faces[0].normal);
        }
    }
    return LSI_BURIED;
}

lsi_seam_verdict lsi_judge_seam(lsi_sweep *sweep, const ls_surface *surface) {
    const lsi_touch *touch = &sweep->touch;
    const lsi_piece *piece = sweep->piece;
    const lsi_view *view = &sweep->survey.view;
    seam here;
    here.sweep = sweep;
    here.surface = surface;
    here.duration = touch->time + (piece->starts_leg ? 0 : piece->to - piece->from);
    /* From rest, a ball that is held by a face does not set off along the pull. */
    ls_vec3 setting_off = piece->form == LSI_LINEAR || is_zero(piece->terms[2])
                              ? piece->projectile->pull
                              : piece->terms[2];
    here.junction.heading = unit_or(touch->state.velocity, unit_or(setting_off, zero_vector()));
    here.junction.side = unit_or(lsi_wall_side(sweep), zero_vector());
    here.junction.is_flat = view->is_flat;
    gather_solids(&here, false);
    if (here.is_overlapping && !is_point(&view->shape)) {
        gather_solids(&here, true);
    }
    bool is_box = touch->radius == 0 && !is_point(&view->shape);
    /* One heightmap's prisms close their own seams: see prism_nearest. */
    bool is_alone = here.has_only_prisms || (here.junction.cone_count == 1 && !is_box);
    if (here.is_crowded || (is_alone && !here.has_dropped)) {
        return left_to_itself(&here);
    }
    if (touch->radius > 0) {
        return judge_ball(&here);
    }
    return is_box ? judge_box(&here) : judge_point(&here);
}
