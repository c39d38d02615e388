/* Aiming with the option `bank`: the direct shot, then those with one bounce, two, and so on. */
#ifndef LSI_BANK_H
#define LSI_BANK_H

#include "../problem/problem.h"

/* As lsi_find_hits, with or without a hitbox and a bank. */
ls_status lsi_find_shots(lsi_problem *problem, lsi_hits *hits);

#endif
