#include "declassify.h"

void hs_declassify_word(uint32_t *word)
{
    (void)word;
}

void hs_declassify_digest(uint8_t digest[64])
{
    (void)digest;
}
