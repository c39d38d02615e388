/* Prints a hash of every bit that the core returns for a fixed set of problems. Builds by different
 * compilers must print the same. */
#include "exercise.h"

enum {
    PROBLEMS = 250
};

int main(void) {
    for (size_t kind = 0; kind < EXERCISE_COUNT; kind++) {
        record out = {0};
        source in = {.filler = kind + 1};
        for (int problem = 0; problem < PROBLEMS; problem++) {
            in.planar = problem % 2;
            exercise(kind, &in, &out);
        }
        printf("%-10s %016llx over %ld numbers\n", EXERCISES[kind].name,
               (unsigned long long)out.hash, out.numbers);
        REQUIRE(out.numbers > PROBLEMS);
    }
    return 0;
}
