#include "tracker_trail.h"

/* Cells to a horizon: as a trail starts, and the range in which its step is left alone. */
#define USUAL_CELLS 12
#define FEWEST_CELLS 7
#define MOST_CELLS 24

/* The pace is taken over this many cells, by chords of two, which noise lengthens less. */
#define PACE_CELLS 36

void lsi_trail_start(lsi_trail *trail, double time, double horizon) {
    trail->step = larger(horizon / USUAL_CELLS, DBL_MIN);
    trail->end = time;
    trail->partial = zero_vector();
    trail->count = 0;
}

/* The integral of the position between two times, on the line through two sightings. */
static ls_vec3 integral_between(lsi_sighting from, lsi_sighting to, double start, double stop) {
    double share = clamped(((start + stop) / 2 - from.time) / (to.time - from.time), 0, 1);
    return scaled(part_way(from.position, to.position, share), stop - start);
}

void lsi_trail_extend(lsi_trail *trail, lsi_sighting from, lsi_sighting to) {
    double whole_steps = (to.time - trail->end) / trail->step;
    if (!(whole_steps < LSI_TRAIL_CELLS)) {
        lsi_trail_start(trail, to.time, trail->step * USUAL_CELLS);
        return;
    }
    int added = (int)larger(whole_steps, 0);
    if (added > 0) {
        trail->count = (int)smaller(trail->count + added, LSI_TRAIL_CELLS);
        for (int cell = trail->count - 1; cell >= added; cell--) {
            trail->cells[cell] = trail->cells[cell - added];
        }
    }

    /* Times count from the old end, so that a large clock costs the cells no digits. */
    from.time -= trail->end;
    to.time -= trail->end;
    double done = from.time;
    for (int cell = added - 1; cell >= 0; cell--) {
        double stop = (added - cell) * trail->step;
        ls_vec3 whole = add(trail->partial, integral_between(from, to, done, stop));
        trail->cells[cell] = scaled(whole, 1 / trail->step);
        trail->partial = zero_vector();
        done = stop;
    }
    double end = trail->end + added * trail->step;
    done = added > 0 ? end - trail->end : done;
    trail->partial = add(trail->partial, integral_between(from, to, done, to.time));
    trail->end = end;
}

void lsi_trail_suit(lsi_trail *trail, double horizon, lsi_sighting last) {
    if (horizon >= FEWEST_CELLS * trail->step && horizon <= MOST_CELLS * trail->step) {
        return;
    }
    const lsi_trail old = *trail;
    lsi_trail_start(trail, last.time, horizon);
    if (old.count < 2) {
        return;
    }
    /* Newer than the newest old cell, the way leads on to the last sighting. */
    double newest_age = last.time - trail_sighting(&old, 0).time;
    while (trail->count < LSI_TRAIL_CELLS) {
        double age = (trail->count + 0.5) * trail->step;
        double place = (age - newest_age) / old.step;
        if (!(place < old.count - 1)) {
            break;
        }
        int cell = (int)larger(place, 0);
        trail->cells[trail->count++] =
            place < 0 ? part_way(last.position, old.cells[0], age / newest_age)
                      : part_way(old.cells[cell], old.cells[cell + 1], place - cell);
    }
}

double lsi_trail_pace(const lsi_trail *trail) {
    double covered = 0;
    int cell = 0;
    for (; cell < PACE_CELLS && cell + 2 < trail->count; cell += 2) {
        covered += distance(trail->cells[cell], trail->cells[cell + 2]);
    }
    return cell > 0 ? covered / (cell * trail->step) : 0;
}
