/* Noise with no cipher, on the F407. */
#include "drivers/platform.h"
#include "kernels/ladder/noise.h"

static void noise_hardware_rng(void *poly, void *other UNUSED, const paper_ring *ring)
{
    const unsigned k = ring->scheme->k;
    noise_batch batch;
    for (size_t i = 0; i < ring->n; i += BATCH_SAMPLES) {
        ladder_problem = random_fill(batch.bytes, BATCH_SAMPLES * k / 4);
        if (ladder_problem) {
            break;
        }
        count_batch((uint16_t *)poly + i, &batch, k, ones_in_parallel);
    }
    hs_erase(&batch, sizeof batch);
}

VARIANT(noise_hardware_rng, .kernel = "noise", NOISE_FORMS, .random = true,
        .story = {.name = "hardware-rng",
                  .builds_on = "parallel-count",
                  .note = "The bits come straight from the chip's generator, with its health "
                          "checks. No seed can repeat the result, so no set uses it.",
                  .source = ARM_PAPER ", section 4.2"});
