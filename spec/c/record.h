/* Checks what every answer of a kind must satisfy, and adds its numbers to a hash. */
#ifndef SPEC_RECORD_H
#define SPEC_RECORD_H

#include "draw.h"

/* A hash of every number that came out. */
typedef struct record {
    uint64_t hash;
    long numbers;
} record;

static void note(record *out, double number) {
    REQUIRE(!isnan(number));
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    out->hash = (out->hash ^ bits ^ (out->hash >> 32)) * 0x100000001b3U;
    out->numbers++;
}

static void note_vector(record *out, ls_vec3 vector) {
    note(out, vector.x);
    note(out, vector.y);
    note(out, vector.z);
}

static void note_direction(record *out, ls_vec3 unit) {
    note_vector(out, unit);
    REQUIRE(fabs(unit.x * unit.x + unit.y * unit.y + unit.z * unit.z - 1) < 1e-6);
}

static void note_rotation(record *out, ls_quat rotation) {
    note_direction(out, ls_quat_rotate(rotation, (ls_vec3){0.6, 0, 0.8}));
}

static bool note_status(record *out, ls_status status) {
    out->hash += (uint64_t)status;
    return status == LS_OK;
}

static void note_shot(record *out, const ls_shot *shot) {
    note_vector(out, shot->origin);
    note_vector(out, shot->velocity);
    note_direction(out, shot->direction);
    note_vector(out, shot->point);
    note_vector(out, (ls_vec3){shot->speed, shot->delay, shot->time});
    note_vector(out, (ls_vec3){shot->yaw, shot->pitch, shot->miss});
    REQUIRE(shot->time >= 0 && shot->delay >= 0 && shot->speed >= 0);
    note_vector(out, (ls_vec3){shot->leeway, shot->bounces, shot->has});
    REQUIRE(shot->leeway >= 0 && shot->leeway < 3.1416 && shot->bounces >= 0);
}

/* A best effort fills the shot whatever the status. */
static void note_aim(record *out, ls_status status, const ls_shot *shot) {
    if (note_status(out, status) || shot->miss != 0) {
        note_shot(out, shot);
    }
}

static void note_solutions(record *out, ls_status status, const ls_shots *found) {
    for (int i = 0; note_status(out, status) && i < found->count; i++) {
        note_shot(out, &found->shots[i]);
    }
}

static void note_contact(record *out, ls_status status, const ls_contact *contact) {
    if (note_status(out, status)) {
        note_vector(out, contact->point);
        note_vector(out, contact->velocity);
        note_direction(out, contact->normal);
        note(out, contact->time);
        ls_label label = contact->label;
        note_vector(out, (ls_vec3){label.column, label.row, label.layer});
        note_vector(out, (ls_vec3){(double)label.tag, label.tile, 0});
    }
}

#endif
