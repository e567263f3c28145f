/* Marks the places where a value that came from a secret is public by design. These do nothing, but
 * the constant-time check watches for calls to them, and so they have a file of their own. */
#ifndef HS_DECLASSIFY_H
#define HS_DECLASSIFY_H

#include <stdint.h>

void hs_declassify_word(uint32_t *word);
void hs_declassify_digest(uint8_t digest[64]);

static inline uint32_t declassified(uint32_t word)
{
    hs_declassify_word(&word);
    return word;
}

#endif
