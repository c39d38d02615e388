/* Finds the best allowed shot in the windows of one speed. Obstacles and limits have no gap to
 * follow, so windows are walked in small steps, looking closer wherever the verdict changes. */
#ifndef LSI_WALK_H
#define LSI_WALK_H

#include "windows.h"

#define LSI_KEPT_WINDOWS 32

/* The first of the windows of one speed, in order. */
typedef struct lsi_window_list {
    lsi_time_window spans[LSI_KEPT_WINDOWS];
    int count;
} lsi_window_list;

/* Returns the windows of this speed. `walked` are those of a lower one, which it passes over. */
lsi_window_list lsi_walk_windows(lsi_free_search *search, double speed,
                                 const lsi_window_list *walked);

#endif
