/* The systems beyond the four key exchanges, behind one interface: a named routine, such as
 * bliss-b1/sign, turns bytes into bytes and keeps its secrets in a vault. See docs/routines.md. */
#ifndef HS_ROUTINES_H
#define HS_ROUTINES_H

#include "hopescope.h"

#define HS_MAX_PARCEL_BYTES 8192
#define HS_VAULT_BYTES      8192

/* A routine's input, which its output replaces. The rest is working space, erased afterwards. */
typedef struct {
    _Alignas(8) uint8_t bytes[HS_MAX_PARCEL_BYTES];
    size_t length;
} hs_parcel;

typedef struct hs_system hs_system;

/* One system's secrets, in a layout of its own. All zeros means that there are none. */
typedef struct {
    _Alignas(8) uint8_t bytes[HS_VAULT_BYTES];
    const hs_system *owner;
    bool is_private;
} hs_vault;

typedef struct {
    hs_context context;
    const void *parameters; /* the system's */
    const uint8_t *coins;   /* at any alignment */
    bool is_private;        /* if so, the output must say nothing of a secret */
    hs_parcel *parcel;
    void *secret; /* the vault's bytes, or NULL for HS_NEEDS_NO_SECRET */
    uint8_t *key; /* HS_KEY_BYTES, for a routine that gives one */
} hs_call;

typedef enum {
    HS_NEEDS_NO_SECRET,
    HS_MAKES_SECRET, /* in a vault of zeros */
    HS_USES_SECRET,
    HS_SPENDS_SECRET, /* the vault is erased once it has succeeded */
} hs_secret_use;

typedef struct {
    const char *name;
    /* Checks its input. Returns NULL, or else the reason for refusing, in at most 100 bytes. */
    const char *(*run)(const hs_call *call);
    uint32_t coins_bytes; /* a multiple of 4, up to HS_MAX_COINS_BYTES */
    hs_secret_use secret_use;
    bool gives_key;
} hs_routine;

struct hs_system {
    const char *name;
    const hs_scheme *ring; /* becomes the context's scheme */
    const void *parameters;
    const hs_routine *routines; /* ends with a NULL name */
};

/* The systems as compiled for one set. NULL past the last. */
const hs_system *hs_system_at(const hs_set *set, size_t index);

typedef struct {
    const hs_set *set;
    const hs_system *system;
    const hs_routine *routine;
    hs_observer observer;
    void (*starting)(void); /* if not NULL, called just before the routine's own work */
    const uint8_t *coins;
    size_t coins_bytes;
    bool is_private;
    /* The results: the key, or its fingerprint in a private call. */
    _Alignas(8) uint8_t key[HS_KEY_BYTES];
    size_t key_bytes;
} hs_request;

/* Fills in the system and routine of request->set for a name of the form SYSTEM/ROUTINE. */
bool hs_find_routine(hs_request *request, const char *name);

/* Returns NULL, or else the reason for refusing, and then the parcel is empty. */
const char *hs_run_routine(hs_request *request, hs_parcel *parcel, hs_vault *vault);

#endif
