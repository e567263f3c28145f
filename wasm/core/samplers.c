/* The catalogue of samplers, as samplers.ts calls it. */
#include "export.h"
#include "hopescope_samplers.h"

IMPORT(bytes) void host_bytes(const char *name, const uint8_t *bytes, size_t count);

static struct {
    _Alignas(16) int16_t samples[HS_MAX_N];
    uint8_t seed[32];
    char name[64];
    uint32_t bits_used;
} drawing;

/* clang-format off */
EXPORT(samplesAt) int16_t *samples_at(void) { return drawing.samples; }
EXPORT(samplerSeedAt) uint8_t *sampler_seed_at(void) { return drawing.seed; }
EXPORT(samplerNameAt) char *sampler_name_at(void) { return drawing.name; }
EXPORT(samplerBitsUsed) uint32_t sampler_bits_used(void) { return drawing.bits_used; }
/* clang-format on */

EXPORT(drawSamples) size_t draw_samples(const hs_set *set, uint32_t parameter, bool observed)
{
    hs_batch batch = {.context = {.set = set, .observer.bytes = observed ? host_bytes : NULL},
                      .parameter = parameter,
                      .seed = drawing.seed,
                      .samples = drawing.samples};
    size_t count = hs_draw(&batch, drawing.name);
    drawing.bits_used = batch.bits_used;
    return count;
}
