/* Compiles ffi/: the entry points for LuaJIT's FFI. */
#include "ffi/ffi_aim.c"
#include "ffi/ffi_flight.c"
#include "ffi/ffi_io.c"
#include "ffi/ffi_lead.c"
#include "ffi/ffi_pool.c"
#include "ffi/ffi_quat.c"
#include "ffi/ffi_tracker.c"
#include "ffi/ffi_turret.c"
