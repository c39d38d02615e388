/* Compiles math/: vectors, polynomials and root finders. */
#include "math/nelder_mead.c"
#include "math/quat.c"
#include "math/quintic.c"
