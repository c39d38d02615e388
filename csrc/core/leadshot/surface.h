/* Things that a projectile can meet. */
#ifndef LEADSHOT_SURFACE_H
#define LEADSHOT_SURFACE_H

#include "base.h"

/* The most parts that a surface may have, lists included, and how deep its lists may nest. What is
 * made by level.h counts as one part. */
#define LS_MAX_SURFACE_PARTS 1000000
#define LS_MAX_SURFACE_DEPTH 16

/* The most heights in a heightmap: 8,192 a side. */
#define LS_MAX_HEIGHTS 67108864

/* The normal points out of the solid side. */
typedef struct ls_plane {
    ls_vec3 point, normal;
} ls_plane;

/* The ground at this coordinate on gravity's axis. False if gravity is on no single axis. */
LS_API bool ls_ground_plane(ls_vec3 gravity, double coordinate, ls_plane *ground);

/* Ground made of flat triangles, split along the diagonal from (i, j) to (i + 1, j + 1). It is
 * solid all the way down on the side that gravity points into, and ends at its edges. Without
 * gravity on its axis, the solid side is the one that the flight does not start on. */
typedef struct ls_heightmap_def {
    double *heights; /* height (i, j) is at [i * rows + j]; kept, not copied */
    int columns;     /* along x: at least 2 */
    int rows;        /* along z, or y with `z_up`; 1 makes a profile that is the same at every z */
    double spacing;
    ls_vec3 origin; /* of height (0, 0) */
    bool z_up;      /* heights are added to z, not y */
} ls_heightmap_def;

typedef struct ls_heightmap {
    ls_heightmap_def def;

    /* Private. */
    double least, most;     /* bounds on the heights */
    unsigned long revision; /* counts changes, so that flights notice them */
} ls_heightmap;

LS_API ls_heightmap_def ls_heightmap_defaults(void);
LS_API ls_status ls_heightmap_init(ls_heightmap *map, const ls_heightmap_def *def);

/* The one way to change a height after ls_heightmap_init. */
LS_API ls_status ls_heightmap_set(ls_heightmap *map, int column, int row, double height);

/* The point of the ground straight above or below `place`, or LS_NEVER beyond the edges. */
LS_API ls_status ls_heightmap_ground(const ls_heightmap *map, ls_vec3 place, ls_vec3 *ground);

typedef struct ls_cast_hit {
    double fraction; /* of the way along the segment, from 0 to 1 */
    ls_vec3 normal;  /* of any length but zero */
} ls_cast_hit;

/* Moves a ball from `from` to `to`. Returns false if it meets nothing from outside. */
typedef bool ls_cast_fn(void *context, ls_vec3 from, ls_vec3 to, double radius, ls_cast_hit *hit);

typedef enum ls_surface_kind {
    LS_SURFACE_GROUND,
    LS_SURFACE_PLANE,
    LS_SURFACE_SPHERE,
    LS_SURFACE_BOX,
    LS_SURFACE_HEIGHTMAP,
    LS_SURFACE_CAST,
    LS_SURFACE_LIST,
    LS_SURFACE_SEGMENT,
    LS_SURFACE_CAPSULE,
    LS_SURFACE_POLYGON,
    LS_SURFACE_MESH,
    LS_SURFACE_GRID,
    LS_SURFACE_INDEX /* private: the part of an indexed list that has bounds */
} ls_surface_kind;

/* Plain data, which keeps whatever it points to by reference. */
struct ls_surface {
    ls_surface_kind kind;
    union {
        double ground;  /* a coordinate on gravity's axis */
        ls_plane plane; /* with a unit normal; solid behind it */
        struct {
            ls_vec3 centre;
            double radius;
        } sphere;
        struct {
            ls_vec3 min, max;
        } box;
        const ls_heightmap *heightmap;
        struct {
            ls_cast_fn *cast;
            void *context;
        } cast;
        struct {
            const ls_surface *parts;
            int count;
        } list;
        struct {
            ls_vec3 a, b;
            bool is_one_way;
            int front; /* 1 if that is to the left of the way from a to b, with y up; else -1 */
        } segment;
        struct {
            ls_vec3 a, b;
            double radius;
        } capsule;
        const struct lsi_polygon *polygon;
        const struct lsi_mesh *mesh;
        const struct ls_grid *grid;
        const struct lsi_index *index;
    } as;
    size_t tag; /* the game's own number for it, or 0 */
};

/* What a contact is with. */
typedef struct ls_label {
    size_t tag;             /* the innermost one that is not 0 */
    int tile;               /* the value of the grid's tile, or 0 if it is not in a grid */
    int column, row, layer; /* of that tile, from 0 */
} ls_label;

typedef struct ls_contact {
    ls_vec3 point;    /* the projectile's centre */
    ls_vec3 velocity; /* on the way in */
    ls_vec3 normal;
    double time;
    ls_label label;
} ls_contact;

LS_API ls_surface ls_surface_ground(double coordinate);
LS_API ls_surface ls_surface_plane(ls_vec3 point, ls_vec3 normal);
LS_API ls_surface ls_surface_sphere(ls_vec3 centre, double radius);
LS_API ls_surface ls_surface_box(ls_vec3 min, ls_vec3 max);
LS_API ls_surface ls_surface_heightmap(const ls_heightmap *map);
LS_API ls_surface ls_surface_cast(ls_cast_fn *cast, void *context);

/* All that is within `radius` of the line from a to b. */
LS_API ls_surface ls_surface_capsule(ls_vec3 a, ls_vec3 b, double radius);

/* One solid, with no seams between its parts. Each is searched in turn: see ls_surface_indexed. */
LS_API ls_surface ls_surface_list(const ls_surface *parts, int count);

/* A wall of no thickness, the same at every z. One that is one-way stops only what comes from the
 * side that `normal` points to. */
LS_API ls_surface ls_surface_segment(ls_vec3 a, ls_vec3 b);
LS_API ls_surface ls_surface_one_way(ls_vec3 a, ls_vec3 b, ls_vec3 normal);

/* NULL if the surface is sound under this gravity, else a static sentence that says why not. */
LS_API const char *ls_surface_check(const ls_surface *surface, ls_vec3 gravity);

#endif
