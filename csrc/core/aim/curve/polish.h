/* Newton's method on a candidate's own settings: from a launch near a hit, to that hit. */
#ifndef LSI_POLISH_H
#define LSI_POLISH_H

#include "../problem/candidate.h"
#include "../problem/validate_shot.h"

typedef struct lsi_polish {
    lsi_problem *problem;
    unsigned free; /* a bit for each setting that may change */
    double low[LSI_SETTINGS], high[LSI_SETTINGS];
    double error; /* that the start is expected to have, as a share of the flight */
    lsi_candidate candidate;
    lsi_reading reading; /* of the last flight */
} lsi_polish;

/* Frees the settings that the problem's options leave open, within their limits but for the
 * joints'. */
void lsi_polish_start(lsi_polish *polish, lsi_problem *problem);

/* Sets the candidate's direction or joints. */
void lsi_polish_face(lsi_polish *polish, const lsi_pose *pose);

/* True with the candidate on a hit. With more settings free than a hit needs, it is a near one. */
bool lsi_polish_to_hit(lsi_polish *polish);

/* How the speed that a hit needs changes with its time, there: below zero on a low arc. */
double lsi_polish_speed_slope(lsi_polish *polish);

lsi_verdict lsi_validate_polished(lsi_polish *polish, ls_shot *shot);

#endif
