#include "straight_cast.h"

#include "../physics/straight.h"
#include "../trajectory/leg.h"
#include "first_contact.h"

/* Keeps the slack above zero for a line of no length at the origin. */
#define LEAST_SLACK 1e-30

typedef struct line_test {
    double slack;
    bool may_touch;
} line_test;

/* The line is clear of a solid if both ends are in front of the plane that is nearest to either. */
static void test_line(lsi_survey *survey, const lsi_solid *solid) {
    line_test *test = survey->context;
    double slack = test->slack + 4 * solid->skin;
    ls_vec3 along = survey->region.along;
    lsi_nearest first = solid_nearest(solid, zero_vector(), slack, along);
    if (first.gap + smaller(dot(along, first.normal), 0) > slack) {
        return;
    }
    lsi_nearest last = solid_nearest(solid, along, slack, along);
    if (!(last.gap - larger(dot(along, last.normal), 0) > slack)) {
        test->may_touch = survey->is_done = true;
    }
}

bool lsi_may_touch(const lsi_view *view, const ls_surface *surface, ls_vec3 from, ls_vec3 to,
                   double slack) {
    ls_vec3 along = sub(to, from);
    double skin = 16 * LSI_TRAVEL_SKIN * (largest_component(from) + largest_component(along));
    line_test test = {slack + skin + LEAST_SLACK, false};
    lsi_survey survey;
    survey_start(&survey, view, test_line, &test);
    survey.view.origin = from;
    survey_along(&survey, zero_vector(), along, test.slack);
    lsi_survey_surface(&survey, surface);
    return test.may_touch || survey.met_cast || is_spent(view->budget);
}

ls_status lsi_cast_straight(const lsi_view *view, const ls_surface *surface, ls_vec3 from,
                            ls_vec3 to, ls_contact *contact) {
    ls_projectile straight = straight_projectile(view->gravity);
    lsi_leg leg;
    leg_start(&leg, (lsi_launch){.state = {from, sub(to, from)}});
    lsi_piece piece;
    if (!lsi_leg_next(&straight, &leg, LSI_RESOLUTION, view->budget, &piece)) {
        return LS_NO_CONVERGENCE;
    }
    lsi_sweep sweep;
    lsi_sweep_start(&sweep, &straight, leg.start, view->shape, view->budget);
    sweep.survey.view.home = view->home;
    sweep.piece = &piece;
    lsi_sweep_surface(&sweep, surface, 0, 1);
    if (sweep_status(&sweep) != LS_OK) {
        return sweep_status(&sweep);
    }
    if (!(sweep.touch.time <= 1)) {
        return LS_NEVER;
    }
    *contact = contact_from(&piece, &sweep.touch);
    return LS_OK;
}
