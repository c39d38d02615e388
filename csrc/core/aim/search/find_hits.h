/* Picks the short cut or the search that answers a problem, for one moment of launch. */
#ifndef LSI_FIND_HITS_H
#define LSI_FIND_HITS_H

#include "../problem/problem.h"

/* Adds the allowed hits, earliest first, until there is no room. With none, returns the reason. */
ls_status lsi_find_hits(lsi_problem *problem, lsi_hits *hits);

#endif
