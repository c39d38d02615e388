/* Compiles pool/: a game's live projectiles. */
#include "pool/event_list.c"
#include "pool/exact_update.c"
#include "pool/pool_store.c"
#include "pool/pool_update.c"
#include "pool/smooth_path.c"
#include "pool/target_cells.c"
#include "pool/target_hits.c"
