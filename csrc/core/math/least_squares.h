/* Small linear systems of any shape. */
#ifndef LSI_LEAST_SQUARES_H
#define LSI_LEAST_SQUARES_H

#include "vector.h"

#define LSI_MOST_EQUATIONS 4
#define LSI_MOST_UNKNOWNS 5

/* What is not in use is zero. */
typedef struct lsi_system {
    double columns[LSI_MOST_UNKNOWNS][LSI_MOST_EQUATIONS];
    double wanted[LSI_MOST_EQUATIONS];
} lsi_system;

/* Fills a column, or what is wanted, with a multiple of a vector and of one more number. */
LSI_INLINE void set_column(double *column, ls_vec3 vector, double fourth, double factor) {
    column[0] = vector.x * factor;
    column[1] = vector.y * factor;
    column[2] = vector.z * factor;
    column[3] = fourth * factor;
}

/* The shortest mix of the columns that comes nearest to what is wanted. `used` has a bit for each
 * column that may take part. */
void lsi_damped_least_squares(const lsi_system *system, unsigned used, double damping, double *mix);

/* Levenberg's damping is a share of the largest column's square, and shortens the mix most where it
 * does least. This much only picks one of many solutions. */
#define LSI_LEAST_DAMPING 1e-13

LSI_INLINE void lsi_least_squares(const lsi_system *system, unsigned used, double *mix) {
    lsi_damped_least_squares(system, used, LSI_LEAST_DAMPING, mix);
}

#endif
