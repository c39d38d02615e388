#include "drag_curve.h"

ls_drag_curve ls_drag_curve_of(const ls_drag_point *points, int count) {
    return (ls_drag_curve){points, 1, 1, count};
}

const char *ls_drag_curve_check(const ls_drag_curve *curve) {
    if (!curve->points || curve->count < 1 || curve->count > LS_MAX_DRAG_POINTS) {
        return "a drag curve needs from 1 to 1024 points";
    }
    double before = 0;
    for (int i = 0; i < curve->count; i++) {
        double speed = curve->points[i].speed * curve->speed_unit;
        if (!is_sane_size(speed) || !is_sane_size(curve->points[i].drag * curve->drag_unit)) {
            return "a drag curve's speeds and drags must be finite and not negative";
        }
        if (i > 0 && !(speed > before + 1 / LS_LARGEST)) {
            return "a drag curve's points must be in order of speed, with no two at the same";
        }
        before = speed;
    }
    return NULL;
}

lsi_drag_stretch lsi_drag_stretch_at(const ls_drag_curve *curve, double airspeed) {
    int low = 0, high = curve->count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (curve->points[middle].speed * curve->speed_unit < airspeed) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return drag_stretch(curve, low);
}

double ls_drag_curve_at(const ls_drag_curve *curve, double airspeed) {
    lsi_drag_stretch stretch = lsi_drag_stretch_at(curve, airspeed);
    return stretch.slope == 0 ? stretch.base : larger(stretch.base + stretch.slope * airspeed, 0);
}
