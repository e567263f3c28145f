/* Named routines, as routines.ts calls them. */
#include "routines.h"

#include "export.h"
#include "observer.h"

static hs_request request;
static hs_parcel parcel;
static hs_vault vault;
static uint8_t coins[HS_MAX_COINS_BYTES];

/* clang-format off */
EXPORT(parcelAt) uint8_t *parcel_at(void) { return parcel.bytes; }
EXPORT(parcelLength) size_t parcel_length(void) { return parcel.length; }
EXPORT(routineCoinsAt) uint8_t *routine_coins_at(void) { return coins; }
EXPORT(routineKeyAt) uint8_t *routine_key_at(void) { return request.key; }
EXPORT(routineKeyBytes) size_t routine_key_bytes(void) { return request.key_bytes; }
EXPORT(systemAt) const hs_system *system_at(const hs_set *set, size_t i) { return hs_system_at(set, i); }
EXPORT(systemName) const char *system_name(const hs_system *system) { return system->name; }
EXPORT(systemN) size_t system_n(const hs_system *system) { return system->ring->n; }
EXPORT(routineName) const char *routine_name(const hs_system *system, size_t i) { return system->routines[i].name; }
EXPORT(routineCoinsBytes) size_t coins_bytes(const hs_system *system, size_t i) { return system->routines[i].coins_bytes; }
/* clang-format on */

EXPORT(runRoutine)
const char *run_routine(const hs_set *set, const hs_system *system, size_t index,
                        size_t input_bytes, bool is_private, bool observed)
{
    request = (hs_request){
        .set = set,
        .system = system,
        .routine = &system->routines[index],
        .observer = host_observer(observed),
        .coins = coins,
        .coins_bytes = system->routines[index].coins_bytes,
        .is_private = is_private,
    };
    parcel.length = input_bytes;
    const char *problem = hs_run_routine(&request, &parcel, &vault);
    hs_erase(coins, sizeof coins);
    return problem;
}
