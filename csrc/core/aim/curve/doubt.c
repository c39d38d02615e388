#include "doubt.h"

/* The doubtful zone is this many times what the pose can move the shot by. */
#define DOUBT_ZONE 3.0

void lsi_note_doubt(lsi_problem *problem, const lsi_sample *a, const lsi_sample *b) {
    double zone = DOUBT_ZONE * problem->arm_size * (1 + length(problem->spin) * b->coast);
    if (a->beyond && b->beyond) {
        return;
    }
    if (has_condition(problem->options->mode) && a->gap * b->gap > 0 &&
        smaller(fabs(a->gap), fabs(b->gap)) > zone) {
        return;
    }
    if (problem->options->mode != LS_AIM_TIME && a->gap > zone && b->gap > zone) {
        return;
    }
    ls_vec3 from = across(a->aim, problem->axes.up),
            chord = sub(across(b->aim, problem->axes.up), from);
    double share = clamped(-dot(from, chord) / dot(chord, chord), 0, 1);
    ls_vec3 bend =
        across(scaled(sub(b->aim_rate, a->aim_rate), (b->time - a->time) / 4), problem->axes.up);
    if (isnan(a->gap + b->gap) || length(add_scaled(from, chord, share)) - length(bend) < zone) {
        add_doubt(problem, a->time, b->time);
    }
}
