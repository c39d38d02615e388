#include "target_cells.h"

#include "../target/target_kind.h"

/* The scratch memory's room. A target that would be in too many cells goes in the `large` list. */
#define CELLS_PER_TARGET 32
#define LINKS_PER_TARGET 32
#define LEAST_CELLS 256
#define MOST_CELLS (1 << 20)
#define MOST_CELLS_OF_ONE 128

/* A cell's side, as a share of that of a typical target with its pad. */
#define FLAT_CELL_SHARE 0.6
#define SOLID_CELL_SHARE 1.0

/* One fast shot must not blur every target: the pad is at most this many of their radii. */
#define MOST_PAD 8

/* Covers the rounding that builds up in a smooth path, as a share of the coordinates. */
#define PLACE_SLACK 1e-9

static int power_of_two_from(int least, int most) {
    int power = 1;
    while (power < least && power < most) {
        power *= 2;
    }
    return power;
}

static int cell_count(int targets) {
    return power_of_two_from(LEAST_CELLS + CELLS_PER_TARGET * targets, MOST_CELLS);
}

static int link_count(int targets) {
    return 1 + MOST_CELLS_OF_ONE + LINKS_PER_TARGET * targets;
}

static int key_count(int targets) {
    return power_of_two_from(2 * targets + 1, 4 * LS_MAX_POOL_COUNT);
}

size_t ls_pool_scratch(int target_count) {
    return (size_t)target_count * sizeof(lsi_proxy) +
           (size_t)link_count(target_count) * sizeof(lsi_link) +
           (size_t)(cell_count(target_count) + key_count(target_count)) * sizeof(int);
}

/* The bounds of a target that is only sampled, from the ends of its smooth stretches. */
static lsi_proxy sampled_proxy(const ls_target *target, double dt) {
    lsi_budget budget = budget_of(LSI_DEFAULT_WORK);
    lsi_bounds bounds = empty_bounds();
    ls_state first = lsi_target_state(target, 0, zero_vector(), &budget);
    double from = 0, speeds = 0;
    do {
        double to = smaller(lsi_target_smooth_until(target, from, LSI_RESOLUTION, &budget), dt);
        ls_state last = lsi_target_state(target, to, zero_vector(), &budget);
        ls_vec3 hull[4] = {
            first.position, add_scaled(first.position, first.velocity, (to - from) / 2),
            add_scaled(last.position, last.velocity, (from - to) / 2), last.position};
        bounds = joined(bounds, bounds_of(hull, 4, 0));
        speeds += length(first.velocity) + length(last.velocity);
        first = last;
        from = to;
    } while (from < dt && !is_spent(&budget));
    double radius = from < dt || isnan(speeds) ? (double)NAN : distance(bounds.min, bounds.max) / 2;
    return (lsi_proxy){midway(bounds.min, bounds.max), zero_vector(), radius, 0};
}

/* Of the target's position alone. */
static lsi_proxy proxy_of(const ls_target *target, double dt) {
    const ls_body *body = target_body(target);
    if (body) {
        ls_vec3 half_move = scaled(add_scaled(body->velocity, body->acceleration, dt / 2), dt / 2);
        double bulge = is_zero(body->acceleration) ? 0 : length(body->acceleration) * dt * dt / 8;
        return (lsi_proxy){add(body->position, half_move), half_move, bulge, 0};
    }
    if (!target_is_bounded(target)) {
        return sampled_proxy(target, dt);
    }
    return (lsi_proxy){lsi_target_state(target, dt / 2, zero_vector(), NULL).position,
                       zero_vector(), lsi_target_top_speed(target, 0, dt, zero_vector()) * dt / 2,
                       0};
}

static lsi_bounds proxy_bounds(const lsi_proxy *proxy, double pad) {
    ls_vec3 move = proxy->half_move;
    ls_vec3 half = add(vec3(fabs(move.x), fabs(move.y), fabs(move.z)), each(proxy->radius + pad));
    return (lsi_bounds){sub(proxy->centre, half), add(proxy->centre, half)};
}

/* The grid's cells go to whichever axis the targets would otherwise wrap round most often. */
static void share_out_cells(lsi_target_cells *cells, ls_vec3 spread, bool is_flat) {
    double spans[3] = {spread.x, spread.y, is_flat ? -1 : spread.z};
    int bits[3] = {0, 0, 0};
    for (int left = cell_count(cells->targets.count); left > 1; left /= 2) {
        int axis = spans[1] > spans[0] ? 1 : 0;
        axis = spans[2] > spans[axis] ? 2 : axis;
        spans[axis] /= 2;
        bits[axis]++;
    }
    for (int axis = 0, shift = 0; axis < 3; shift += bits[axis++]) {
        cells->masks[axis] = (1 << bits[axis]) - 1;
        cells->shifts[axis] = shift;
    }
}

/* For a coordinate within LSI_CELL_BIAS cells of zero. */
LSI_INLINE int cell_along(const lsi_target_cells *cells, double coordinate) {
    return (int)(coordinate * cells->per_length + LSI_CELL_BIAS);
}

LSI_INLINE int cell_index(const lsi_target_cells *cells, int x, int y, int z) {
    return (x & cells->masks[0]) | (y & cells->masks[1]) << cells->shifts[1] |
           (z & cells->masks[2]) << cells->shifts[2];
}

typedef struct cell_range {
    int first[3], last[3];
} cell_range;

/* Gives the number of cells, which is infinite for a box that is too far out to have any. */
static double range_of(const lsi_target_cells *cells, lsi_bounds box, cell_range *range) {
    double furthest = larger(largest_component(box.min), largest_component(box.max)), count = 1;
    if (!(furthest * cells->per_length < LSI_CELL_BIAS)) {
        return LSI_INFINITY;
    }
    for (int axis = 0; axis < 3; axis++) {
        int first = cell_along(cells, component(box.min, axis));
        int last = cell_along(cells, component(box.max, axis));
        last = last - first > cells->masks[axis] ? first + cells->masks[axis] : last;
        range->first[axis] = first;
        range->last[axis] = last;
        count *= last - first + 1;
    }
    return count;
}

/* Links each target into its cells, and keeps one link back for each that is still to come. */
static void list_targets(lsi_target_cells *cells) {
    int count = cells->targets.count, used = 1;
    for (int i = cell_count(count) - 1; i >= 0; i--) {
        cells->heads[i] = 0;
    }
    for (int i = 0; i < count; i++) {
        cell_range range = {{0}, {0}};
        double needed = range_of(cells, proxy_bounds(&cells->proxies[i], cells->pad), &range);
        if (needed > MOST_CELLS_OF_ONE || used + needed + (count - i) > link_count(count)) {
            cells->links[used] = (lsi_link){i, cells->large};
            cells->large = used++;
            continue;
        }
        for (int z = range.first[2]; z <= range.last[2]; z++) {
            for (int y = range.first[1]; y <= range.last[1]; y++) {
                for (int x = range.first[0]; x <= range.last[0]; x++) {
                    int *head = &cells->heads[cell_index(cells, x, y, z)];
                    cells->links[used] = (lsi_link){i, *head};
                    *head = used++;
                }
            }
        }
    }
}

/* The hitbox's radius, or NaN if it is unsound. */
static double checked_radius(const ls_surface *hitbox) {
    return lsi_hitbox_fault(hitbox) ? (double)NAN : lsi_hitbox_of(hitbox, ball_shape(0)).radius;
}

bool lsi_cells_build(lsi_target_cells *cells, const ls_pool_targets *targets, double dt, double pad,
                     bool is_flat) {
    int count = targets->count;
    *cells = (lsi_target_cells){*targets, .proxies = targets->scratch};
    if (count == 0) {
        return true;
    }
    cells->links = (lsi_link *)(void *)(cells->proxies + count);
    cells->heads = (int *)(void *)(cells->links + link_count(count));
    lsi_bounds all = empty_bounds();
    double radius = 0, sizes = 0;
    for (int i = 0; i < count; i++) {
        radius = i == 0 || !targets->share_hitbox ? checked_radius(&targets->hitboxes[i]) : radius;
        if (!lsi_target_is_sane(&targets->first[i])) {
            return false;
        }
        lsi_proxy proxy = proxy_of(&targets->first[i], dt);
        double move = largest_component(proxy.half_move);
        proxy.radius += radius + PLACE_SLACK * (largest_component(proxy.centre) + move + radius);
        if (!isfinite(proxy.radius + proxy.centre.x + proxy.centre.y + proxy.centre.z)) {
            return false;
        }
        cells->proxies[i] = proxy;
        all = including(all, proxy.centre);
        sizes += proxy.radius + move;
    }
    ls_vec3 spread = sub(all.max, all.min);
    double typical = sizes / count, spacing = largest_component(spread) / sqrt(cell_count(count));
    cells->pad = smaller(pad, larger(MOST_PAD * typical, spacing));
    double side = 2 * (typical + cells->pad) * (is_flat ? FLAT_CELL_SHARE : SOLID_CELL_SHARE);
    cells->per_length = 1 / larger(side, 1 / LS_LARGEST);
    share_out_cells(cells, add(spread, each(side)), is_flat);
    list_targets(cells);
    return true;
}

int lsi_first_unsound_target(const ls_pool_targets *targets, double dt) {
    for (int i = 0; i < targets->count; i++) {
        ls_pool_targets one = {&targets->first[i], 1, target_hitbox(targets, i),
                               .scratch = targets->scratch};
        lsi_target_cells cells;
        if (!lsi_cells_build(&cells, &one, dt, 0, false)) {
            return i;
        }
    }
    return -1;
}

/* Knuth's multiplicative hash. The table always has an empty place. */
static int *key_place(const lsi_target_cells *cells, unsigned key) {
    unsigned mask = (unsigned)key_count(cells->targets.count) - 1;
    unsigned place = (key * 2654435761U >> 8) & mask;
    while (cells->by_key[place] && target_key(&cells->targets, cells->by_key[place] - 1) != key) {
        place = (place + 1) & mask;
    }
    return &cells->by_key[place];
}

int lsi_target_with_key(lsi_target_cells *cells, unsigned key) {
    int count = cells->targets.count;
    if (count > 0 && !cells->by_key) {
        cells->by_key = cells->heads + cell_count(count);
        for (int i = key_count(count) - 1; i >= 0; i--) {
            cells->by_key[i] = 0;
        }
        for (int i = count; i > 0; i--) {
            *key_place(cells, target_key(&cells->targets, i - 1)) = i;
        }
    }
    return count > 0 ? *key_place(cells, key) - 1 : -1;
}

typedef struct box_query {
    lsi_target_cells *cells;
    lsi_bounds box;
    lsi_target_fn *take;
    void *context;
} box_query;

static void offer_target(const box_query *query, int index) {
    lsi_proxy *proxy = &query->cells->proxies[index];
    lsi_bounds own = proxy_bounds(proxy, 0);
    ls_vec3 gap = most_of(sub(own.min, query->box.max), sub(query->box.min, own.max));
    if (proxy->visit != query->cells->visits && !(gap.x > 0 || gap.y > 0 || gap.z > 0)) {
        proxy->visit = query->cells->visits;
        query->take(query->context, index);
    }
}

static void offer_list(const box_query *query, int link) {
    for (; link; link = query->cells->links[link].next) {
        offer_target(query, query->cells->links[link].target);
    }
}

void lsi_each_target_in(lsi_target_cells *cells, lsi_bounds box, lsi_target_fn *take,
                        void *context) {
    box_query query = {cells, box, take, context};
    cells->visits++;
    /* The lists are padded already, so the box can shrink by as much. */
    ls_vec3 middle = midway(box.min, box.max);
    lsi_bounds inner = including(widened(box, each(-cells->pad)), middle);
    cell_range range = {{0}, {0}};
    if (range_of(cells, inner, &range) > cells->targets.count) {
        for (int i = 0; i < cells->targets.count; i++) {
            offer_target(&query, i);
        }
        return;
    }
    offer_list(&query, cells->large);
    for (int z = range.first[2]; z <= range.last[2]; z++) {
        for (int y = range.first[1]; y <= range.last[1]; y++) {
            for (int x = range.first[0]; x <= range.last[0]; x++) {
                offer_list(&query, cells->heads[cell_index(cells, x, y, z)]);
            }
        }
    }
}
