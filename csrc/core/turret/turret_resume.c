#include "turret_resume.h"

ls_status lsi_turret_resume(ls_turret *turret, const ls_turret_base *base, ls_angles angles) {
    if (ls_turret_place(turret, base) != LS_OK) {
        return LS_INVALID;
    }
    turret->base.rotation = base->rotation;
    turret->world = (lsi_axes){ls_quat_rotate(base->rotation, turret->model.side),
                               ls_quat_rotate(base->rotation, turret->model.up),
                               ls_quat_rotate(base->rotation, turret->model.forward)};
    return ls_turret_set_angles(turret, angles);
}
