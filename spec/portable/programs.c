/* Small programs that the specs run both natively and translated. Each takes two numbers. */
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define KEPT_APART __attribute__((noinline))

#ifdef __wasm__
#define PROGRAM(name)                                                                              \
    __attribute__((export_name(#name))) double name(double a, double b);                           \
    double name(double a, double b)
#else
#define PROGRAM(name) static double name(double a, double b)
#endif

static uint64_t bits_of(double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

/* Every bit of the hash counts towards the double. */
static double digest(uint64_t hash) {
    return (double)((hash ^ hash >> 29) % 9007199254740881U);
}

static KEPT_APART uint64_t mix(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * 0xBF58476D1CE4E5B9U;
    return hash << 27 | hash >> 37;
}

PROGRAM(words) {
    uint32_t x = (uint32_t)(bits_of(a) >> 20), y = (uint32_t)(bits_of(b) >> 31) | 1U;
    int32_t p = (int32_t)x, q = (int32_t)y == -1 ? 1 : (int32_t)y;
    const uint32_t results[] = {x + y,
                                x - y,
                                x * y,
                                x / y,
                                x % y,
                                x & y,
                                x | y,
                                x ^ y,
                                x << (y >> 1 & 31),
                                x >> (y >> 1 & 31),
                                (uint32_t)(p >> (y >> 1 & 31)),
                                (uint32_t)(p / q),
                                (uint32_t)(p % q),
                                (p < q),
                                (x < y),
                                (p >= -5),
                                x * 2654435761U,
                                x * (uint32_t)-24,
                                x & 0xFF00,
                                x | 0x70,
                                x ^ 0x80000000U,
                                x & 0x5555,
                                (uint32_t)(p >> 7),
                                x >> 9,
                                x << 25,
                                (uint32_t)(p / 10),
                                x % 1000,
                                x << 5 | x >> 27,
                                (uint32_t)(int8_t)x,
                                (uint32_t)(int16_t)x,
                                (uint32_t)__builtin_clz(y),
                                (uint32_t)__builtin_ctz(x | 1U << 31),
                                (uint32_t)__builtin_popcount(x),
                                (x > 9) | (y << 3),
                                (p < 0) & (y >> 4),
                                (x < y) ^ (p < q)};
    uint64_t hash = 0;
    for (size_t i = 0; i < sizeof results / sizeof *results; i++) {
        hash = mix(hash, results[i]);
    }
    return digest(hash);
}

/* Masks, flags and comparisons that are written in place, and locals whose bounds are known. */
PROGRAM(bounds) {
    uint32_t x = (uint32_t)(bits_of(a) >> 20), y = (uint32_t)(bits_of(b) >> 29), turn = 3;
    uint64_t hash = 0;
    int32_t small = 0;
    do {
        int32_t p = (int32_t)x;
        int is_odd = (int)(x & 1), is_less = a < b;
        hash = mix(hash, (x & 0x41) + (y & 0x80000F01U) + ((x & 0x28) == 0x28));
        hash =
            mix(hash, (x & 0x906) ? (uint32_t)small : (is_odd & is_less) + 2U * (is_odd ^ is_less));
        hash = mix(hash, (p < 7) + 2U * (p > small) + 4U * (small <= (int32_t)(y & 15)));
        hash = mix(hash, (uint32_t)(small >> 1) + (uint32_t)(fabs(a) < 2e9 ? (int32_t)a : 0));
        if (hash & 256) {
            small = (int32_t)(y & 7) - 3;
        } else if (hash & 512) {
            small -= 9;
        }
        x = x * 5 + 0xFFFFFFF0U, y -= x >> 3;
    } while (turn-- > 0);
    return digest(hash);
}

typedef struct __attribute__((packed)) record {
    double number;
    uint8_t flags[4];
    uint64_t bits;
    uint64_t more;
} record;

static KEPT_APART uint64_t pass_on(record *to, const record *from) {
    to->bits = from->more;
    to->more = 0;
    to->number = 1.5;
    return (from->flags[0] != 0) + 2U * (from->flags[1] != 0) + 4U * from->flags[3];
}

/* Members at every alignment, on a stack that is lowered in a loop. */
PROGRAM(packing) {
    uint64_t hash = bits_of(a) ^ bits_of(b) >> 5;
    for (size_t shift = 0; shift < 9; shift++) {
        unsigned char bytes[2 * sizeof(record) + 8 + hash % 64];
        record *first = (record *)(bytes + shift), *second = (record *)(bytes + 8 + sizeof(record));
        memset(bytes, 0, sizeof bytes);
        *first = (record){
            a, {hash & 1, hash & 2, 9, hash & 0xFF}, 7, shift % 2 ? ~(uint64_t)shift : hash};
        hash = mix(hash, pass_on(second, first));
        hash = mix(hash, pass_on(first, second));
        for (size_t at = 0; at < sizeof bytes; at += 3) {
            hash = hash * 31 + bytes[at];
        }
    }
    return digest(hash);
}

PROGRAM(pointing_at_the_host) {
    double (*volatile chosen)(double, double) = a < b ? fmod : remainder;
    return chosen(a, b);
}

PROGRAM(longs) {
    uint64_t x = bits_of(a), y = bits_of(b) >> (x & 63) | 1U;
    int64_t p = (int64_t)x, q = x & 64 ? (int64_t)y : (int64_t)(0 - y - 1);
    unsigned count = (unsigned)(y >> 1 & 63);
    const uint64_t results[] = {x + y,
                                x - y,
                                x * y,
                                x / y,
                                x % y,
                                x & y,
                                x | y,
                                x << count,
                                x >> count,
                                (uint64_t)(p >> count),
                                (uint64_t)(p / q),
                                (uint64_t)(p % q),
                                p < q,
                                x <= y,
                                x == y,
                                (uint64_t)(int32_t)x,
                                (uint64_t)(int8_t)x,
                                (uint64_t)__builtin_clzll(y),
                                (uint64_t)__builtin_ctzll(y << count | 1ULL << 63),
                                (uint64_t)__builtin_popcountll(x),
                                bits_of((double)p),
                                bits_of((double)x)};
    uint64_t hash = 0;
    for (size_t i = 0; i < sizeof results / sizeof *results; i++) {
        hash = mix(hash, results[i]);
    }
    return digest(hash);
}

PROGRAM(doubles) {
    double small = fabs(a) < 2e9 ? a : 0, large = fabs(a) < 9e18 ? a : 0;
    int exponent = 0;
    const double results[] = {a + b,
                              a * b,
                              a / b,
                              -a,
                              fabs(a),
                              sqrt(a),
                              floor(a),
                              ceil(a),
                              trunc(a),
                              rint(a),
                              round(a),
                              copysign(a, b),
                              fmod(a, b),
                              remainder(a, b),
                              ldexp(a, -1030),
                              frexp(a, &exponent),
                              nextafter(a, b),
                              (int)small,
                              (unsigned)fabs(small),
                              (double)(int64_t)large,
                              (a < b),
                              (sqrt(a) > 0.75 ? 0.75 : sqrt(a)),
                              (a / b < -0.25 ? -0.25 : a / b),
                              !(a >= b),
                              isinf(a) != 0};
    uint64_t hash = isfinite(a) ? (uint64_t)exponent : 0;
    for (size_t i = 0; i < sizeof results / sizeof *results; i++) {
        hash = mix(hash, isnan(results[i]) ? 1 : bits_of(results[i]));
    }
    return digest(hash);
}

/* Reads and writes the same bytes as every type, aligned or not. */
PROGRAM(punning) {
    volatile union {
        double doubles[8];
        int32_t words[16];
        int16_t halves[32];
        int8_t bytes[64];
    } held = {{a, b, 0.5, -0.0, a / 3}};
    union {
        double aligned;
        unsigned char bytes[64];
    } copy;
    uint64_t hash = bits_of(a) ^ bits_of(b) >> 7;
    for (int round = 0; round < 6; round++) {
        held.words[hash % 16] = round % 2 ? -1 : (int32_t)(hash >> 8);
        held.bytes[(hash >> 4) % 64] = (int8_t)round;
        held.doubles[(hash >> 10) % 8] = a * (round + 1);
        hash = mix(hash, (uint64_t)(held.halves[(hash >> 13) % 32] +
                                    (int64_t)held.words[(hash >> 18) % 16]));
        memcpy(copy.bytes, (const void *)&held, sizeof copy);
        memmove(copy.bytes + (hash >> 3) % 5 * 4, copy.bytes + (hash >> 6) % 17, (hash >> 11) % 45);
        memset(copy.bytes + (hash >> 17) % 24, round % 3 ? 0 : 0xAB, (hash >> 22) % 30);
        memcpy(copy.bytes + (hash >> 27) % 56, &b, sizeof b);
        for (size_t at = hash % 8; at + 8 <= sizeof copy; at += 8) {
            uint64_t value;
            memcpy(&value, copy.bytes + at, sizeof value);
            hash = mix(hash, value);
        }
    }
    return digest(hash);
}

typedef struct entry {
    double key;
    int order, spare;
} entry;

static int by_key(const void *first, const void *second) {
    const entry *a = first, *b = second;
    return a->key != b->key ? (a->key > b->key) - (a->key < b->key) : a->order - b->order;
}

PROGRAM(sorting) {
    entry entries[20];
    uint64_t hash = bits_of(a) + bits_of(b);
    for (int i = 0; i < 20; i++) {
        hash = mix(hash, 1);
        entries[i] = (entry){(double)(hash % 9), i, -1};
    }
    qsort(entries, 20, sizeof *entries, by_key);
    for (int i = 0; i < 20; i++) {
        hash = mix(hash, (uint64_t)(entries[i].order * (int64_t)entries[i].spare));
    }
    return digest(hash);
}

/* Jumps out of, and round, several loops at once. */
PROGRAM(branches) {
    uint64_t hash = bits_of(a) ^ bits_of(b) >> 3;
    for (int i = 0; i < 6; i++) {
        for (int j = 0; j < 5; j++) {
            do {
                hash = mix(hash, (uint64_t)i * 8 + (uint64_t)j);
                switch (hash >> 8 & 15) {
                case 0:
                    goto next_row;
                case 1:
                    continue;
                case 2:
                    hash = mix(hash, 2); /* fall through */
                case 3:
                case 7:
                    j++;
                    break;
                case 4:
                    if (i > 3) {
                        return digest(hash);
                    }
                    goto next_column;
                default:
                    hash++;
                }
            } while (hash >> 5 & 1);
            hash = mix(hash, 3);
        next_column:;
        }
        hash = mix(hash, 4);
    next_row:;
    }
    return digest(hash);
}

PROGRAM(text) {
    char line[48];
    int size =
        snprintf(line, sizeof line, "%d%%|%5.2f|%s|%x|%.14g", (int)(bits_of(a) >> 40) - 99999,
                 fabs(a) < 1e9 ? a : 1, b > 0 ? "up" : "down", (unsigned)bits_of(b), b);
    uint64_t hash =
        (uint64_t)size + strlen(line) * 99 + strcspn(line, "|") * 9999 + (strcmp(line, "5") > 0);
    for (const char *letter = line; *letter; letter++) {
        hash = mix(hash, (unsigned char)*letter);
    }
    return digest(hash);
}

/* Those that follow are the host's own, and agree only to a few roundings. */
PROGRAM(near_log1p) {
    return log1p(fabs(a) > 1 ? fabs(b) : a);
}

PROGRAM(near_expm1) {
    return expm1(fabs(a) > 700 ? fmod(b, 1) : a);
}

PROGRAM(near_hypot) {
    return hypot(a, b);
}

#ifdef __wasm__
PROGRAM(recursing) {
    volatile double frame[100] = {a};
    return a > 0 ? recursing(a - 1, b) + frame[0] : b;
}
#else
/* Prints a line with a name and a result for each program, for each pair of its arguments. */
#define PRINT(name) printf(#name " %.17g\n", name(a, b))
int main(int count, char **arguments) {
    for (int i = 1; i + 1 < count; i += 2) {
        double a = strtod(arguments[i], NULL), b = strtod(arguments[i + 1], NULL);
        PRINT(words), PRINT(longs), PRINT(doubles), PRINT(punning), PRINT(sorting), PRINT(branches);
        PRINT(bounds), PRINT(packing), PRINT(pointing_at_the_host);
        PRINT(text), PRINT(near_log1p), PRINT(near_expm1), PRINT(near_hypot);
    }
    return 0;
}
#endif
