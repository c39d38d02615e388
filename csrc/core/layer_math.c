/* Compiles math/: vectors, polynomials and root finders. */
#include "math/least_squares.c"
#include "math/nelder_mead.c"
#include "math/quat.c"
#include "math/quintic.c"
