/* libFuzzer's entry: the first bytes pick an entry point of the core and how wild its input is. */
#include "exercise.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static const unsigned WILDNESS[] = {0, 4, 16, 64};
    source in = {.bytes = bytes, .size = size};
    record out = {0};
    size_t kind = draw_byte(&in) % EXERCISE_COUNT;
    in.wildness = WILDNESS[draw_byte(&in) % 4];
    in.planar = draw_one_in(&in, 2);
    /* So that even a short input draws a whole scene. */
    in.filler = size > 2 ? bytes[size - 1] * 256U + bytes[size - 2] : 0;
    exercise(kind, &in, &out);
    return 0;
}
