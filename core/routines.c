/* Finds a routine, and guards the vault around it. */
#include "routines.h"

#include "set/observe.h"

#include <string.h>

#define X(name) extern const hs_system *const hs_##name##_families[];
HS_SETS
#undef X
#define X(name) hs_##name##_families,
static const hs_system *const *const families_of_set[] = {HS_SETS};

const hs_system *hs_system_at(const hs_set *set, size_t index)
{
    for (size_t i = 0; i < sizeof families_of_set / sizeof *families_of_set; i++) {
        for (const hs_system *const *family = families_of_set[i]; hs_sets[i] == set && *family;
             family++) {
            for (const hs_system *system = *family; system->name; system++) {
                if (index-- == 0) {
                    return system;
                }
            }
        }
    }
    return NULL;
}

bool hs_find_routine(hs_request *request, const char *name)
{
    for (size_t i = 0; (request->system = hs_system_at(request->set, i)); i++) {
        const size_t length = strlen(request->system->name);
        if (strncmp(name, request->system->name, length) != 0 || name[length] != '/') {
            continue;
        }
        for (const hs_routine *routine = request->system->routines; routine->name; routine++) {
            if (strcmp(name + length + 1, routine->name) == 0) {
                request->routine = routine;
                return true;
            }
        }
    }
    return false;
}

static const char *run(hs_request *request, hs_parcel *parcel, hs_vault *vault)
{
    const hs_system *system = request->system;
    const hs_secret_use use = request->routine->secret_use;
    if (request->coins_bytes != request->routine->coins_bytes) {
        return "the coins have the wrong length";
    }
    /* Known coins must never meet a private secret: they would give it away. */
    const bool holds_secret = vault->owner == system && vault->is_private == request->is_private;
    if (use >= HS_USES_SECRET && !holds_secret) {
        return "it holds no secret for this run, so make a key first";
    }
    if (use == HS_MAKES_SECRET) {
        hs_erase(vault, sizeof *vault);
        vault->owner = system;
        vault->is_private = request->is_private;
    }

    const hs_call call = {
        .context = {system->ring, request->set, request->observer},
        .parameters = system->parameters,
        .coins = request->coins,
        .is_private = request->is_private,
        .parcel = parcel,
        .secret = use == HS_NEEDS_NO_SECRET ? NULL : vault->bytes,
        .key = request->key,
    };
    if (request->starting) {
        request->starting();
    }
    const char *problem = request->routine->run(&call);
    block_done(&call.context, HS_BLOCK_ERASE); /* whatever is not yet accounted for */

    if (use == (problem ? HS_MAKES_SECRET : HS_SPENDS_SECRET)) {
        hs_erase(vault, sizeof *vault);
    }
    return problem;
}

const char *hs_run_routine(hs_request *request, hs_parcel *parcel, hs_vault *vault)
{
    const char *problem = run(request, parcel, vault);
    request->key_bytes = !problem && request->routine->gives_key ? HS_KEY_BYTES : 0;
    if (request->key_bytes > 0 && request->is_private) {
        hs_fingerprint(request->set, request->key, request->key);
        request->key_bytes = HS_FINGERPRINT_BYTES;
    }
    if (problem) {
        parcel->length = 0;
    }
    hs_erase(request->key + request->key_bytes, sizeof request->key - request->key_bytes);
    hs_erase(parcel->bytes + parcel->length, sizeof parcel->bytes - parcel->length);
    return problem;
}
