/* The table of statuses, and the one ranking of refusals. */
#ifndef LSI_STATUSES_H
#define LSI_STATUSES_H

#include "numeric.h"

/* X(status, name, rank), in the order of ls_status. Of several refusals the one with the highest
 * rank is named: that of the shot which got furthest. */
#define LSI_STATUSES(X)                                                                            \
    X(LS_OK, "ok", 0)                                                                              \
    X(LS_OUT_OF_RANGE, "out_of_range", 1)                                                          \
    X(LS_TOO_CLOSE, "too_close", 2)                                                                \
    X(LS_JOINT_LIMIT, "joint_limit", 4)                                                            \
    X(LS_TOO_FAST, "too_fast", 5)                                                                  \
    X(LS_BLOCKED, "blocked", 6)                                                                    \
    X(LS_NEVER, "never", 1)                                                                        \
    X(LS_NO_CONVERGENCE, "no_convergence", 3)                                                      \
    X(LS_INVALID, "invalid", 7)

ls_status lsi_furthest_refusal(ls_status a, ls_status b);

#endif
