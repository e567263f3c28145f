/* Draws one batch of samples. docs/view-samplers.md gives the format. */
#include "hopescope_samplers.h"
#include "link/fields.h"
#include "link/requests.h"
#include "link/stopwatch.h"

#include <string.h>

typedef struct {
    uint32_t parameter;
    uint32_t from_hardware;
    uint8_t seed[32];
} sample_order;

link_status draw_samples(frame *request)
{
    field_reader reader = {request->fields, request->field_bytes};
    const hs_set *set = read_set(&reader);
    const char *name = read_name(&reader);
    sample_order order;
    if (!name || reader.left != sizeof order) {
        return empty_reply(request, LINK_MALFORMED);
    }
    if (!set) {
        return empty_reply(request, LINK_UNKNOWN_SET);
    }
    memcpy(&order, reader.next, sizeof order);
    hs_batch batch = {.context = {.set = set, .observer.block_done = stopwatch_lap},
                      .parameter = order.parameter,
                      .seed = order.seed,
                      .generator = order.from_hardware ? random_fill : NULL,
                      .samples = request->message.work};

    stopwatch_start();
    size_t count = hs_draw(&batch, name);
    empty_reply(request, LINK_OK);
    if (count == 0) {
        return LINK_UNKNOWN_SAMPLER;
    }
    if (batch.problem) {
        add_field(request, batch.problem, strlen(batch.problem));
        return LINK_NO_RANDOMNESS;
    }
    add_timing(request);
    add_field(request, &batch.bits_used, sizeof batch.bits_used);
    request->message.length = count * sizeof *batch.samples;
    return LINK_OK;
}
