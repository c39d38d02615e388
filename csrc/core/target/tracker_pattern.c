/* The recent past is summed up as a chain of chords, which lengthen with age. For each lag, the
 * mismatch is the weighted squared difference from the same chords that much earlier. Short lags
 * always match a smooth path, so each mismatch is divided by the mean of those before it, as the
 * YIN pitch detector does. */
#include "tracker_pattern.h"

enum {
    CHORDS = 10,
    FEWEST_CHORDS = 4,
    SHORTEST_LAG = 3
};

static const int chord_ends[CHORDS + 1] = {0, 2, 5, 8, 12, 17, 24, 33, 44, 58, 76};

/* Each chord counts this much of the one before. A turn that suits the newest chords seldom suits
 * the oldest, so the turned match forgets sooner. */
#define FIXED_FADE 0.9
#define TURNED_FADE 0.7

/* What a lag pays for the share of its chords that lie beyond the trail's end, and so cannot tell
 * against it. */
#define UNSEEN_COST 0.2

typedef struct lag_search {
    double weights[CHORDS];
    double coverage[CHORDS + 1]; /* the share of the weight that the first few chords have */
    double mismatches[LSI_TRAIL_CELLS];
    double total, least;
    int best;
} lag_search;

static ls_vec3 chord_of(const lsi_trail *trail, int chord, int lag) {
    return sub(trail->cells[chord_ends[chord] + lag], trail->cells[chord_ends[chord + 1] + lag]);
}

static void start_lag_search(lag_search *lags, double fade, int chords) {
    double weight = 1;
    lags->coverage[0] = 0;
    for (int chord = 0; chord < CHORDS; chord++) {
        lags->weights[chord] = weight / (chord_ends[chord + 1] - chord_ends[chord]);
        lags->coverage[chord + 1] =
            lags->coverage[chord] +
            lags->weights[chord] * square(chord_ends[chord + 1] - chord_ends[chord]);
        weight *= fade;
    }
    for (int chord = 1; chord <= chords; chord++) {
        lags->coverage[chord] /= lags->coverage[chords];
    }
    lags->total = 0;
    lags->least = 1;
    lags->best = 0;
}

static void weigh_lag(lag_search *lags, int lag, int chords, double mismatch) {
    double coverage = lags->coverage[chords];
    mismatch = larger(mismatch, 0) / coverage;
    lags->mismatches[lag] = mismatch;
    lags->total += mismatch;
    double allowed = lags->least - UNSEEN_COST * (1 - coverage);
    if (lag >= SHORTEST_LAG && mismatch * lag < allowed * lags->total) {
        lags->least = mismatch * lag / lags->total + UNSEEN_COST * (1 - coverage);
        lags->best = lag;
    }
}

/* The bottom of the parabola through the best lag and its neighbours. */
static double refined_lag(const lag_search *lags, int last_lag) {
    int lag = lags->best;
    if (lag == 0 || lag == last_lag) {
        return lag;
    }
    const double *around = &lags->mismatches[lag - 1];
    double curve = around[0] - 2 * around[1] + around[2];
    return curve > 0 ? lag + clamped((around[0] - around[2]) / (2 * curve), -0.5, 0.5) : lag;
}

/* The weighted sums of old . new and old x new, whose angle is the turn that fits best. */
typedef struct agreement {
    double along, sizes;
    ls_vec3 across;
} agreement;

LSI_INLINE void add_agreement(agreement *sum, ls_vec3 old, ls_vec3 recent, double weight) {
    sum->along += weight * dot(old, recent);
    sum->sizes += weight * (dot(old, old) + dot(recent, recent));
    sum->across = add_scaled(sum->across, cross(old, recent), weight);
}

static int chords_within(const lsi_trail *trail, int lag, int chords) {
    while (chords > 0 && chord_ends[chords] + lag >= trail->count) {
        chords--;
    }
    return chords;
}

static ls_quat turn_at(const lsi_trail *trail, const lag_search *lags) {
    agreement sum = {0};
    for (int chord = 0; chord < chords_within(trail, lags->best, CHORDS); chord++) {
        add_agreement(&sum, chord_of(trail, chord, lags->best), chord_of(trail, chord, 0),
                      lags->weights[chord]);
    }
    /* Straight back along a line, any axis across it will do. */
    ls_vec3 heading = chord_of(trail, 0, 0);
    ls_vec3 axis = unit_or(cross(heading, perpendicular(heading)), vec3(0, 0, 1));
    return ls_quat_angle_axis(atan2(length(sum.across), sum.along), unit_or(sum.across, axis));
}

void lsi_find_patterns(const lsi_trail *trail, lsi_pattern *fixed, lsi_pattern *turned) {
    *fixed = *turned = (lsi_pattern){0, {0, 0, 0, 1}};
    int last_lag = trail->count - 1 - chord_ends[FEWEST_CHORDS];
    if (last_lag < SHORTEST_LAG) {
        return;
    }
    int chords = chords_within(trail, 1, CHORDS);
    ls_vec3 recent[CHORDS];
    for (int chord = 0; chord < chords; chord++) {
        recent[chord] = chord_of(trail, chord, 0);
    }
    lag_search same_way, any_way;
    start_lag_search(&same_way, FIXED_FADE, chords);
    start_lag_search(&any_way, TURNED_FADE, chords);

    for (int lag = 1; lag <= last_lag; lag++) {
        chords = chords_within(trail, lag, chords);
        double mismatch = 0;
        agreement sum = {0};
        for (int chord = 0; chord < chords; chord++) {
            ls_vec3 old = chord_of(trail, chord, lag);
            ls_vec3 difference = sub(old, recent[chord]);
            mismatch += same_way.weights[chord] * dot(difference, difference);
            add_agreement(&sum, old, recent[chord], any_way.weights[chord]);
        }
        weigh_lag(&same_way, lag, chords, mismatch);
        weigh_lag(&any_way, lag, chords,
                  sum.sizes - 2 * sqrt(square(sum.along) + dot(sum.across, sum.across)));
    }
    fixed->lag = refined_lag(&same_way, last_lag);
    turned->lag = refined_lag(&any_way, last_lag);
    if (turned->lag > 0) {
        turned->turn = turn_at(trail, &any_way);
    }
}
