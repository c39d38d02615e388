/* Reading a drag curve along a flight, whose airspeed changes little from one look to the next. */
#ifndef LSI_DRAG_CURVE_H
#define LSI_DRAG_CURVE_H

#include "../base/numeric.h"

/* One straight part of a curve. */
typedef struct lsi_drag_stretch {
    double slowest, fastest; /* either may be infinite */
    double base, slope;      /* the drag is base + slope * airspeed */
    int above;               /* the index of the point at its fast end */
} lsi_drag_stretch;

LSI_INLINE lsi_drag_stretch level_drag(double drag) {
    return (lsi_drag_stretch){-LSI_INFINITY, LSI_INFINITY, drag, 0, 0};
}

/* Before its first point if `above` is 0, and past its last if that is their number. */
LSI_INLINE lsi_drag_stretch drag_stretch(const ls_drag_curve *curve, int above) {
    bool is_first = above == 0, is_last = above == curve->count;
    const ls_drag_point *low = &curve->points[above - !is_first];
    const ls_drag_point *high = &curve->points[above - is_last];
    double slowest = low->speed * curve->speed_unit, fastest = high->speed * curve->speed_unit;
    double slope =
        low == high ? 0 : (high->drag - low->drag) * curve->drag_unit / (fastest - slowest);
    return (lsi_drag_stretch){is_first ? -LSI_INFINITY : slowest, is_last ? LSI_INFINITY : fastest,
                              low->drag * curve->drag_unit - slope * slowest, slope, above};
}

lsi_drag_stretch lsi_drag_stretch_at(const ls_drag_curve *curve, double airspeed);

/* Moves `stretch` to the one that holds this airspeed. */
LSI_INLINE double drag_along(const ls_drag_curve *curve, lsi_drag_stretch *stretch,
                             double airspeed) {
    while (airspeed < stretch->slowest) {
        *stretch = drag_stretch(curve, stretch->above - 1);
    }
    while (airspeed > stretch->fastest) {
        *stretch = drag_stretch(curve, stretch->above + 1);
    }
    return stretch->base + stretch->slope * airspeed;
}

#endif
