/* Polynomials to and from the wire: four coefficients to seven bytes. */
#include "paper/ring.h"
#include "portable/fields.h"
#include "portable/modular.h"
#include "set/kernels.h"

#define BATCH_ENTRIES 64

void hs_pack(const hs_context *context, hs_message *message)
{
    const int16_t *end = message->work + context->scheme->n;
    uint8_t *bytes = message->bytes;
    for (const int16_t *sum = message->work; sum < end; sum += 4, bytes += 7) {
        uint32_t first = fold(sum[0], Q) | fold(sum[1], Q) << 14;
        uint32_t second = fold(sum[2], Q) | fold(sum[3], Q) << 14;
        store32(bytes, first | second << 28);
        bytes[4] = (uint8_t)(second >> 4);
        bytes[5] = (uint8_t)(second >> 12);
        bytes[6] = (uint8_t)(second >> 20);
    }
}

static void unpack_batch(uint16_t *fields, const uint8_t *bytes)
{
    for (const uint16_t *end = fields + BATCH_ENTRIES; fields < end; fields += 4, bytes += 7) {
        uint32_t first = load32(bytes);
        uint32_t second = load32(bytes + 3) >> 4;
        fields[0] = first & REDUCED_MAX;
        fields[1] = first >> 14 & REDUCED_MAX;
        fields[2] = second & REDUCED_MAX;
        fields[3] = (uint16_t)(second >> 14);
    }
}

void hs_multiply_packed(const hs_context *context, int16_t *product, const uint8_t *packed,
                        const int16_t *secret)
{
    _Alignas(8) uint16_t batch[BATCH_ENTRIES];
    /* Backwards, so that a product written over `packed` never reaches an unread field. */
    for (size_t i = context->scheme->n; i > 0;) {
        i -= BATCH_ENTRIES;
        unpack_batch(batch, packed + i / 4 * 7);
        hs_paper_pointwise((uint16_t *)product + i, (const uint16_t *)secret + i, batch,
                           BATCH_ENTRIES);
    }
}
