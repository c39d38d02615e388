#include "bank_mirrors.h"

#include "../../collision/straight_cast.h"
#include "../../collision/surface_kind.h"
#include "bank_images.h"

#define SLICE_TICKS 4
#define MIRROR_TICKS 1

/* A first slice is this many of the level's grains deep, which no tile's side lines up with. Later
 * ones add this share of the way that the wedge has come. */
#define SLICE_GRAINS 6.173
#define SLICE_GROWTH 0.5

/* The gaps between a slice's shadows. With no room for more, a shadow is passed over. */
#define MOST_GAPS 8

/* Rays that miss a face by this share of the problem's size are kept. */
#define EDGE_BLUR 1e-8

/* No slice is thinner than this share of the surface's size, or of its own depth. */
#define THINNEST_SLICE 1e-3

typedef struct tracing {
    lsi_images images;
    lsi_view view;
    int bounces;
    bool has_bounds;
    lsi_bounds bounds; /* of the surface, with room for the projectile's shape */
    double first_depth;
    double speed;      /* bounds how fast a wedge's depth grows */
    ls_vec3 first_way; /* see lsi_aim_along_route */
} tracing;

typedef struct open_run {
    double low, high;
} open_run;

/* One slice, while its faces are met. */
typedef struct slice_search {
    tracing *trace;
    lsi_slice slice;
    open_run gaps[MOST_GAPS];
    int gap_count;
} slice_search;

static void trace_wedge(tracing *trace, const lsi_wedge *wedge);

/* The rays from within `spread` of the apex: those in the cone, or all if that is NULL. */
static void trace_from(tracing *trace, ls_vec3 apex, double spread, ls_plane mirror,
                       const lsi_cone *cone) {
    const lsi_bank_search *search = trace->images.search;
    /* A box meets a face with its corner, before its centre is over that. */
    double blur =
        EDGE_BLUR * search->range + 16 * search->problem->blur + 2 * length(trace->view.shape.half);
    for (int side = 0; side < (trace->view.is_flat ? 4 : 6); side++) {
        lsi_wedge wedge = lsi_wedge_from(apex, spread, side, trace->view.is_flat, blur);
        wedge.mirror = mirror;
        if (!cone || lsi_narrow_wedge(&wedge, cone)) {
            trace_wedge(trace, &wedge);
        }
    }
}

/* Each of the directions that friction leaves is taken to start anywhere on the face's lit part. */
static void trace_with_friction(tracing *trace, const slice_search *from, const lsi_face *face,
                                const lsi_lit_face *lit, ls_plane mirror) {
    const lsi_bank_search *search = trace->images.search;
    lsi_slice beam = {from->slice.wedge, lit->opening, lit->nearest, from->slice.far};
    if (face->count == 0) {
        beam.far = trace->speed * latest_wanted(search);
    }
    lsi_bounds bounds = lsi_slice_bounds(&beam);
    if (face->count > 0) {
        lsi_bounds whole = bounds_of(face->corners, face->count, 0);
        bounds = (lsi_bounds){most_of(bounds.min, whole.min), least_of(bounds.max, whole.max)};
    }
    ls_vec3 middle = midway(bounds.min, bounds.max), half = sub(bounds.max, middle);
    if (trace->view.is_flat) {
        middle.z = half.z = 0;
    }
    lsi_cone cone = lsi_cone_with_friction(beam.wedge, &beam.opening, mirror.normal,
                                           search->problem->options->bank);
    trace_from(trace, middle, length(half), mirror, &cone);
}

static void follow_mirror(slice_search *from, const lsi_face *face, const lsi_lit_face *lit) {
    tracing *trace = from->trace;
    const lsi_wedge *wedge = from->slice.wedge;
    const ls_bank *bank = trace->images.search->problem->options->bank;
    const lsi_opening *opening = &lit->opening;
    lsi_route *route = &trace->images.route;
    ls_plane mirror = {face->corners[0], face->normal};
    if (route->count == 0 && bank->friction > 0) {
        ls_vec3 middle = vec3((opening->low[0] + opening->high[0]) / 2,
                              (opening->low[1] + opening->high[1]) / 2, 1);
        trace->first_way = unit_or(transformed(&wedge->to_world.matrix, middle), middle);
    }
    route->mirrors[route->count++] = mirror;
    if (route->count == trace->bounces) {
        if (lsi_may_hit_image(&trace->images, wedge, opening)) {
            lsi_aim_along_route(&trace->images, trace->first_way);
        }
    } else if (bank->friction > 0) {
        trace_with_friction(trace, from, face, lit, mirror);
    } else {
        lsi_wedge off = lsi_wedge_off(wedge, opening, mirror, bank->restitution);
        off.nearest = lit->nearest;
        trace_wedge(trace, &off);
    }
    route->count--;
}

static void add_shadow(slice_search *search, const double *shadow) {
    for (int i = search->gap_count - 1; i >= 0 && shadow[0] < shadow[1]; i--) {
        open_run *open = &search->gaps[i];
        bool covers_low = shadow[0] <= open->low, covers_high = shadow[1] >= open->high;
        if (covers_low && covers_high) {
            *open = search->gaps[--search->gap_count];
        } else if (covers_low) {
            open->low = larger(open->low, shadow[1]);
        } else if (covers_high) {
            open->high = smaller(open->high, shadow[0]);
        } else if (search->gap_count < MOST_GAPS) {
            search->gaps[search->gap_count++] = (open_run){shadow[1], open->high};
            open->high = shadow[0];
        }
    }
}

static bool meet_face(void *context, const lsi_face *bare) {
    slice_search *search = context;
    const lsi_view *view = &search->trace->view;
    const lsi_slice *slice = &search->slice;
    /* The projectile's centre turns short of the face. */
    lsi_face face = *bare;
    double standoff = view->shape.radius + box_support(view->shape.half, face.normal);
    for (int i = 0; i < (face.count > 0 ? face.count : 1) && standoff > 0; i++) {
        face.corners[i] = add_scaled(face.corners[i], face.normal, standoff);
    }
    lsi_lit_face lit;
    if (spend(view->budget, MIRROR_TICKS) && lsi_light_face(slice, &face, &lit)) {
        /* A whole plane is in every slice, and is followed from the first. */
        if (face.count > 0 || slice->near == slice->wedge->nearest) {
            follow_mirror(search, &face, &lit);
        }
        if (view->is_flat) {
            add_shadow(search, lit.shadow);
        }
    }
    return !must_stop(search->trace->images.search->problem);
}

static void trace_slices(tracing *trace, lsi_slice slice, double deepest) {
    const lsi_bank_search *bank = trace->images.search;
    const lsi_wedge *wedge = slice.wedge;
    while (spend(trace->view.budget, SLICE_TICKS) && !must_stop(bank->problem)) {
        double limit = smaller(deepest, trace->speed * latest_wanted(bank) + wedge->slack);
        if (!(slice.near <= limit)) {
            return;
        }
        double depth = larger(trace->first_depth, wedge->slack + THINNEST_SLICE * fabs(slice.near));
        slice.far = slice.near + depth + SLICE_GROWTH * (slice.near - wedge->nearest);
        slice_search search;
        search.trace = trace;
        search.slice = slice;
        search.gaps[0] = (open_run){slice.opening.low[0], slice.opening.high[0]};
        search.gap_count = 1;
        lsi_bounds bounds =
            widened(lsi_slice_bounds(&slice), each(outer_radius(&trace->view.shape)));
        lsi_each_face(&trace->view, bank->problem->options->bank->surface, bounds, meet_face,
                      &search);
        slice.near = slice.far;
        for (int i = search.gap_count - 1; i >= 0; i--) {
            slice.opening.low[0] = search.gaps[i].low;
            slice.opening.high[0] = search.gaps[i].high;
            if (i > 0) {
                trace_slices(trace, slice, deepest);
            }
        }
        if (search.gap_count == 0) {
            return;
        }
    }
}

/* The depth past which the surface has nothing. */
static double deepest_in(const tracing *trace, const lsi_wedge *wedge) {
    if (!trace->has_bounds) {
        return LSI_INFINITY;
    }
    const lsi_matrix *own = &wedge->to_own.matrix;
    ls_vec3 deeper = vec3(own->x.z, own->y.z, own->z.z);
    return dot(corner_toward(&trace->bounds, deeper), deeper) + wedge->to_own.offset.z;
}

static void trace_wedge(tracing *trace, const lsi_wedge *wedge) {
    trace_slices(trace, (lsi_slice){wedge, wedge->opening, wedge->nearest, 0},
                 deepest_in(trace, wedge));
}

/* How far from the turret's base the line of a shot may pass. */
static double muzzle_spread(const lsi_problem *problem) {
    const ls_turret *turret = problem->turret;
    if (!turret) {
        return 0;
    }
    double off_line = length(turret->pivot) + hypot(turret->muzzle.x, turret->muzzle.y);
    double inherited = most_inherited(problem);
    double skew = turret->muzzle.z < 0 ? 1 : inherited / problem->speed;
    return smaller(off_line + problem->arm_size * skew, problem->arm_size);
}

void lsi_search_bank_mirrors(lsi_bank_search *search, int bounces) {
    lsi_problem *problem = search->problem;
    const ls_bank *bank = problem->options->bank;
    tracing trace = {.images = lsi_images_of(search), .bounces = bounces};
    trace.view =
        view_for(problem->projectile, problem->origin, problem->options->planar, problem->budget);
    trace.view.origin = problem->origin;
    trace.speed = trace.images.fastest;
    for (int i = 0; i < bounces && bank->friction > 0; i++) {
        trace.speed *= larger(bank->restitution, 1);
    }
    lsi_extent extent;
    trace.has_bounds = surface_row(bank->surface)->extent(bank->surface, &extent);
    trace.first_depth = SLICE_GROWTH * search->range;
    if (trace.has_bounds) {
        lsi_bounds bounds = widened(extent.bounds, each(outer_radius(&trace.view.shape)));
        trace.bounds =
            (lsi_bounds){sub(bounds.min, problem->origin), sub(bounds.max, problem->origin)};
        double size = bounds_size(&bounds);
        trace.first_depth = clamped(SLICE_GRAINS * extent.grain, THINNEST_SLICE * size, 2 * size);
    }
    trace_from(&trace, zero_vector(), muzzle_spread(problem),
               (ls_plane){zero_vector(), zero_vector()}, NULL);
}
