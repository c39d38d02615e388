#include "least_squares.h"

static double column_dot(const double *a, const double *b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
}

/* Gaussian elimination on the normal equations, which are positive and so need no pivoting. */
void lsi_damped_least_squares(const lsi_system *system, unsigned used, double damping,
                              double *mix) {
    int column[LSI_MOST_UNKNOWNS], count = 0;
    for (int i = 0; i < LSI_MOST_UNKNOWNS; i++) {
        mix[i] = 0;
        if (used >> i & 1) {
            column[count++] = i;
        }
    }
    double normal[LSI_MOST_UNKNOWNS][LSI_MOST_UNKNOWNS], side[LSI_MOST_UNKNOWNS], largest = DBL_MIN;
    for (int i = 0; i < count; i++) {
        for (int j = i; j < count; j++) {
            normal[i][j] = column_dot(system->columns[column[i]], system->columns[column[j]]);
        }
        side[i] = column_dot(system->columns[column[i]], system->wanted);
        largest = larger(normal[i][i], largest);
    }
    for (int i = 0; i < count; i++) {
        normal[i][i] = 1 / (larger(normal[i][i], 0) + damping * largest);
        for (int j = i + 1; j < count; j++) {
            double factor = normal[i][j] * normal[i][i];
            for (int k = j; k < count; k++) {
                normal[j][k] -= factor * normal[i][k];
            }
            side[j] -= factor * side[i];
        }
    }
    for (int i = count - 1; i >= 0; i--) {
        for (int j = i + 1; j < count; j++) {
            side[i] -= normal[i][j] * mix[column[j]];
        }
        mix[column[i]] = side[i] * normal[i][i];
    }
}
