/* The bracketed root finder: Anderson and Björck's false position, with a bisection whenever three
 * tries have not halved the bracket, so that corners and jumps cost no more than a steady factor.
 *
 * The caller runs the loop, and so keeps its own samples, tolerance and budget: it asks for the
 * next place to try, works out the value there, and hands that back. */
#ifndef LSI_BRACKET_H
#define LSI_BRACKET_H

#include "../base/numeric.h"

typedef struct lsi_bracket {
    double low, high;
    double at_low, at_high; /* scaled down while an end stays; either may be infinite */
    double earlier_width;   /* when the present round of tries began */
    int tries;
    int last_moved; /* -1 for the low end, 1 for the high one, 0 at first */
} lsi_bracket;

/* `at_low` is not zero, and `at_high` is zero or has the other sign. */
LSI_INLINE lsi_bracket bracket_of(double low, double at_low, double high, double at_high) {
    LSI_ASSERT(!(low > high) && at_low != 0);
    return (lsi_bracket){low, high, at_low, at_high, high - low, 0, 0};
}

LSI_INLINE double bracket_width(const lsi_bracket *bracket) {
    return bracket->high - bracket->low;
}

/* `guess` if it is inside the bracket, else the middle: for a caller with a better step, such as
 * Newton's. NaN once no number is left between the ends. */
LSI_INLINE double bracket_inside(const lsi_bracket *bracket, double guess) {
    if (!(guess > bracket->low && guess < bracket->high)) {
        guess = bracket->low + bracket_width(bracket) / 2;
    }
    return guess > bracket->low && guess < bracket->high ? guess : (double)NAN;
}

/* The next place to try. NaN once no number is left between the ends. */
LSI_INLINE double bracket_next(const lsi_bracket *bracket) {
    double width = bracket_width(bracket);
    bool is_slow = bracket->tries % 4 == 3 && width > bracket->earlier_width / 2;
    double share = is_slow ? 0.5 : bracket->at_low / (bracket->at_low - bracket->at_high);
    return bracket_inside(bracket, bracket->low + width * share);
}

/* Moves one end to `place`. True if that is the low one; a value of zero moves the high one. */
LSI_INLINE bool bracket_narrow(lsi_bracket *bracket, double place, double value) {
    bool moves_low = bracket->at_low < 0 ? value < 0 : value > 0;
    double *moved = moves_low ? &bracket->at_low : &bracket->at_high;
    double *kept = moves_low ? &bracket->at_high : &bracket->at_low;
    int side = moves_low ? -1 : 1;
    if (side == bracket->last_moved) {
        double shrink = 1 - value / *moved;
        double lowered = *kept * (shrink > 0 ? shrink : 0.5);
        *kept = lowered != 0 ? lowered : *kept;
    }
    *moved = value;
    *(moves_low ? &bracket->low : &bracket->high) = place;
    bracket->last_moved = side;
    if (++bracket->tries % 4 == 0) {
        bracket->earlier_width = bracket_width(bracket);
    }
    return moves_low;
}

#endif
