/* Sweeping any surface that has bounds and an index, through its `extent` and `survey` alone. */
#ifndef LSI_INDEXED_SWEEP_H
#define LSI_INDEXED_SWEEP_H

#include "surface_kind.h"

/* As a kind's `sweep` and `leave`. */
void lsi_sweep_indexed(lsi_sweep *sweep, const ls_surface *surface, double from, double to);
double lsi_leave_indexed(lsi_sweep *sweep, const ls_surface *surface, double from, double to);

#endif
