/* Aiming at a target that has a hitbox. */
#ifndef LSI_FIND_CONTACTS_H
#define LSI_FIND_CONTACTS_H

#include "../problem/problem.h"

/* As lsi_find_hits, with or without a hitbox. */
ls_status lsi_find_contacts(lsi_problem *problem, lsi_hits *hits);

/* Gives each hit its leeway. It is left till last, since a search may try many launches. */
void lsi_add_leeways(lsi_problem *problem, lsi_hits *hits);

/* Makes a best effort at the target's position one at its hitbox. */
void lsi_effort_at_hitbox(lsi_problem *problem, ls_shot *shot);

#endif
