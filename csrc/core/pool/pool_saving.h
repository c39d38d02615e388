/* A pool's shots as lists of numbers, for saved games. The order of the numbers is format 1: a
 * change to it needs a new format, and a reader for this one. */
#ifndef LSI_POOL_SAVING_H
#define LSI_POOL_SAVING_H

#include "pool_layout.h"

/* Room for any shot's numbers. */
#define LSI_MOST_SHOT_NUMBERS 160

/* A shot, but for its flight's numbers. Keys stand for targets, so a binding saves them its own
 * way. */
typedef struct lsi_shot_links {
    ls_pool_ticket ticket;
    const ls_projectile *projectile;
    unsigned owner, target;
    const unsigned *marks;
    int mark_count;
} lsi_shot_links;

/* For the entry at `place`. Gives how many numbers it has filled: none if the shot is gone. */
int lsi_pool_export(const ls_pool *pool, int place, double *numbers, lsi_shot_links *links);

/* Adds such a shot after the others, and sets the links' ticket. The pool must have room, and the
 * saved `clock` and `last_id`. False, with nothing added, if the numbers do not belong together. */
bool lsi_pool_import(ls_pool *pool, const double *numbers, int count, lsi_shot_links *links);

#endif
