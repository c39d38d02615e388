/* Checking the option `bank`, and bounding the shots that it allows. */
#ifndef LSI_BANK_OPTION_H
#define LSI_BANK_OPTION_H

#include "../../base/fault.h"

/* For options that have a bank. */
lsi_fault lsi_bank_fault(const ls_projectile *projectile, const ls_aim_options *options);

/* As lsi_travel_bound, for a shot that may bounce. */
double lsi_bank_travel_bound(const ls_projectile *projectile, const ls_bank *bank, double speed,
                             double time);

#endif
