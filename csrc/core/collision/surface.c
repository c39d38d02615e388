#include "obstacle.h"
#include "sweep.h"

#define MOST_EXITS 100000

/* In skins: no sweep finds a contact this far off. */
#define PLAINLY_CLEAR 1000

ls_surface ls_surface_ground(double coordinate) {
    return (ls_surface){.kind = LS_SURFACE_GROUND, .as.ground = coordinate};
}

ls_surface ls_surface_plane(ls_vec3 point, ls_vec3 normal) {
    return (ls_surface){.kind = LS_SURFACE_PLANE,
                        .as.plane = {point, unit_or(normal, zero_vector())}};
}

ls_surface ls_surface_sphere(ls_vec3 centre, double radius) {
    return (ls_surface){.kind = LS_SURFACE_SPHERE, .as.sphere = {centre, radius}};
}

ls_surface ls_surface_box(ls_vec3 min, ls_vec3 max) {
    return (ls_surface){.kind = LS_SURFACE_BOX, .as.box = {min, max}};
}

ls_surface ls_surface_heightmap(const ls_heightmap *map) {
    return (ls_surface){.kind = LS_SURFACE_HEIGHTMAP, .as.heightmap = map};
}

ls_surface ls_surface_cast(ls_cast_fn *cast, void *context) {
    return (ls_surface){.kind = LS_SURFACE_CAST, .as.cast = {cast, context}};
}

ls_surface ls_surface_list(const ls_surface *parts, int count) {
    return (ls_surface){.kind = LS_SURFACE_LIST, .as.list = {parts, count}};
}

static const char *box_fault(ls_vec3 min, ls_vec3 max) {
    if (!(is_sane_vector(min) && is_sane_vector(max))) {
        return "a box's min and max must be finite";
    }
    return min.x <= max.x && min.y <= max.y && min.z <= max.z
               ? NULL
               : "a box is inside out: its min is above its max";
}

static const char *part_fault(const ls_surface *part, ls_vec3 gravity) {
    ls_plane plane;
    switch (part->kind) {
    case LS_SURFACE_GROUND:
        if (!is_sane(part->as.ground)) {
            return "a ground number must be finite";
        }
        return ls_ground_plane(gravity, part->as.ground, &plane)
                   ? NULL
                   : "a ground number needs gravity on a single axis: use a plane";
    case LS_SURFACE_PLANE:
        plane = part->as.plane;
        return is_sane_vector(plane.point) && fabs(dot(plane.normal, plane.normal) - 1) < 1e-14
                   ? NULL
                   : "a plane needs a finite point, and a normal that is not zero";
    case LS_SURFACE_SPHERE:
        return is_sane_vector(part->as.sphere.centre) && is_sane_size(part->as.sphere.radius)
                   ? NULL
                   : "a sphere needs a finite centre, and a radius that is not negative";
    case LS_SURFACE_BOX:
        return box_fault(part->as.box.min, part->as.box.max);
    case LS_SURFACE_HEIGHTMAP:
        return part->as.heightmap ? NULL : "a heightmap is missing";
    case LS_SURFACE_CAST:
        return part->as.cast.cast ? NULL : "a casting function is missing";
    case LS_SURFACE_LIST:
        return part->as.list.count == 0 || (part->as.list.count > 0 && part->as.list.parts)
                   ? NULL
                   : "a list's parts are missing";
    }
    return "a surface is of no known kind";
}

static const char *surface_fault(const ls_surface *surface, ls_vec3 gravity, int depth,
                                 int *parts) {
    if (++*parts > LS_MAX_SURFACE_PARTS) {
        return "a surface has too many parts";
    }
    const char *fault = part_fault(surface, gravity);
    if (fault || surface->kind != LS_SURFACE_LIST) {
        return fault;
    }
    if (depth == LS_MAX_SURFACE_DEPTH) {
        return "lists of surfaces nest too deeply";
    }
    for (int i = 0; i < surface->as.list.count && !fault; i++) {
        fault = surface_fault(&surface->as.list.parts[i], gravity, depth + 1, parts);
    }
    return fault;
}

const char *ls_surface_check(const ls_surface *surface, ls_vec3 gravity) {
    int parts = 0;
    return surface ? surface_fault(surface, gravity, 0, &parts) : "a surface is missing";
}

/* For a ground number or a plane. */
LSI_INLINE void place_plane(const lsi_piece *piece, const ls_surface *part, lsi_convex *shape) {
    ls_plane plane = {zero_vector(), zero_vector()};
    if (part->kind == LS_SURFACE_PLANE) {
        plane = part->as.plane;
    } else {
        ls_ground_plane(piece->projectile->def.gravity, part->as.ground, &plane);
    }
    ls_vec3 point = sub(plane.point, piece->origin);
    ls_vec3 normal = plane.normal;
    shape->kind = LSI_HALF_SPACE;
    shape->points[0] = point;
    shape->normal = normal;
    shape->skin += LSI_PLACE_SKIN * largest_component(vec3(point.x * normal.x, point.y * normal.y,
                                                           point.z * normal.z));
}

static bool keeps_its_z(const lsi_piece *piece) {
    for (int power = piece->form == LSI_QUINTIC ? 5 : 2; power >= 0; power--) {
        if (piece->terms[power].z != 0) {
            return false;
        }
    }
    return true;
}

static void place_box(const lsi_sweep *sweep, const ls_surface *part, lsi_convex *shape) {
    ls_vec3 min = sub(part->as.box.min, sweep->piece->origin);
    ls_vec3 max = sub(part->as.box.max, sweep->piece->origin);
    if (min.z == 0 && max.z == 0 && sweep->is_flat && keeps_its_z(sweep->piece)) {
        /* A 2D box is a solid rectangle, not a sheet for the ball to slide on. */
        min.z = -DBL_MAX / 4;
        max.z = DBL_MAX / 4;
    }
    shape->kind = LSI_BOX;
    shape->points[0] = min;
    shape->points[1] = max;
}

/* For a ground number, plane, sphere or box. */
static void place_shape(const lsi_sweep *sweep, const ls_surface *part, lsi_convex *shape) {
    const lsi_piece *piece = sweep->piece;
    shape->radius = sweep->radius;
    shape->skin = LSI_PLACE_SKIN * sweep->radius;
    shape->normal = zero_vector();
    if (part->kind == LS_SURFACE_BOX) {
        place_box(sweep, part, shape);
    } else if (part->kind == LS_SURFACE_SPHERE) {
        shape->kind = LSI_BALL;
        shape->points[0] = sub(part->as.sphere.centre, piece->origin);
        shape->radius += part->as.sphere.radius;
        shape->skin += LSI_PLACE_SKIN * part->as.sphere.radius;
    } else {
        place_plane(piece, part, shape);
    }
}

/* The height bends one way only, so it is least at an end unless it goes down and then up. */
bool lsi_stays_above_plane(const lsi_piece *piece, const ls_surface *plane, double radius,
                           const ls_state *last, double time) {
    lsi_convex shape;
    shape.skin = LSI_PLACE_SKIN * radius;
    place_plane(piece, plane, &shape);
    double margin = PLAINLY_CLEAR * (piece_skin(piece, *last, time) + shape.skin);
    double level = dot(shape.points[0], shape.normal) + radius + margin;
    bool may_dip =
        dot(last->velocity, shape.normal) > 0 && piece_start_slope(piece, shape.normal) < 0;
    return level < 0 && level < dot(last->position, shape.normal) && !may_dip;
}

void lsi_sweep_surface(lsi_sweep *sweep, const ls_surface *surface, double from, double to) {
    if (surface->kind == LS_SURFACE_LIST) {
        for (int i = 0; i < surface->as.list.count && !sweep->failed; i++) {
            lsi_sweep_surface(sweep, &surface->as.list.parts[i], from, to);
        }
    } else if (surface->kind == LS_SURFACE_HEIGHTMAP) {
        lsi_sweep_heightmap(sweep, surface, from, to);
    } else if (surface->kind == LS_SURFACE_CAST) {
        sweep->free.radius = 0;
        lsi_sweep_cast(sweep, surface, from, to);
    } else {
        lsi_convex shape;
        place_shape(sweep, surface, &shape);
        lsi_sweep_convex(sweep, &shape, surface, from, sweep_limit(sweep, to));
    }
}

/* For a piece that starts at time 0 of its own clock. */
static bool stays_free(const lsi_piece *piece, const lsi_free_space *space) {
    double room = 0.99 * space->radius - distance(piece->terms[0], space->centre);
    double travel = 0;
    for (int power = piece->form == LSI_QUINTIC ? 5 : 1; power > 0; power--) {
        travel = (travel + length(piece->terms[power])) * piece->to;
    }
    return travel < room;
}

void lsi_sweep_piece(lsi_sweep *sweep, const ls_surface *surface, double to) {
    const lsi_piece *piece = sweep->piece;
    if (!has_closed_form(piece->projectile)) {
        if (stays_free(piece, &sweep->free)) {
            return;
        }
        sweep->free = (lsi_free_space){piece->terms[0], LSI_INFINITY};
    }
    lsi_sweep_surface(sweep, surface, piece->from, to);
}

/* Leaving one part may leave the ball in another, so this goes round until all agree. */
static double leave_list(const lsi_sweep *sweep, const ls_surface *list, double from, double to) {
    int count = list->as.list.count;
    int exits = 0;
    for (int i = 0, clear = 0; clear < count; i = (i + 1) % count) {
        double time = lsi_leave_surface(sweep, &list->as.list.parts[i], from, to);
        exits += time > from;
        if (!(time <= to) || exits > MOST_EXITS) {
            return LSI_INFINITY;
        }
        clear = time > from ? 1 : clear + 1;
        from = time;
    }
    return from;
}

double lsi_leave_surface(const lsi_sweep *sweep, const ls_surface *surface, double from,
                         double to) {
    if (surface->kind == LS_SURFACE_LIST) {
        return leave_list(sweep, surface, from, to);
    }
    if (surface->kind == LS_SURFACE_HEIGHTMAP) {
        return lsi_leave_heightmap(sweep, surface->as.heightmap, from, to);
    }
    if (surface->kind == LS_SURFACE_CAST) {
        return from;
    }
    lsi_convex shape;
    place_shape(sweep, surface, &shape);
    return lsi_leave_convex(sweep, &shape, from, to);
}

bool lsi_is_past_surface(const lsi_sweep *sweep, const ls_surface *surface, ls_vec3 place) {
    if (surface->kind == LS_SURFACE_LIST) {
        for (int i = 0; i < surface->as.list.count; i++) {
            if (!lsi_is_past_surface(sweep, &surface->as.list.parts[i], place)) {
                return false;
            }
        }
        return true;
    }
    if (surface->kind == LS_SURFACE_HEIGHTMAP || surface->kind == LS_SURFACE_CAST) {
        return false;
    }
    lsi_convex shape;
    place_shape(sweep, surface, &shape);
    ls_vec3 up = sweep->piece->projectile->up;
    ls_vec3 lowest = shape.points[0];
    if (shape.kind == LSI_BOX) {
        ls_vec3 max = shape.points[1];
        lowest = vec3(up.x < 0 ? max.x : lowest.x, up.y < 0 ? max.y : lowest.y,
                      up.z < 0 ? max.z : lowest.z);
    }
    bool has_bottom = shape.kind != LSI_HALF_SPACE || is_zero(cross(shape.normal, up));
    return has_bottom &&
           dot(sub(lowest, place), up) > 2 * shape.radius + 1e-6 * largest_component(place);
}
