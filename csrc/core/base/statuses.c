#include "statuses.h"

#define STATUS_ROW(status, name, rank) [status] = {name, rank},
static const struct {
    char name[16];
    int rank;
} status_rows[] = {LSI_STATUSES(STATUS_ROW)};

#define STATUS_PLACE(status, name, rank) PLACE_OF_##status,
enum {
    LSI_STATUSES(STATUS_PLACE) STATUS_COUNT
};
LSI_MUST_HOLD(every_status_has_a_row, STATUS_COUNT == sizeof status_rows / sizeof *status_rows);

const char *ls_status_name(ls_status status) {
    return status_rows[(unsigned)status < STATUS_COUNT ? status : LS_INVALID].name;
}

ls_status lsi_furthest_refusal(ls_status a, ls_status b) {
    return status_rows[a].rank > status_rows[b].rank ? a : b;
}
