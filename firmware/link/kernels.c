/* Listing and timing single kernels. */
#include "link/fields.h"
#include "link/requests.h"
#include "link/stopwatch.h"

#include <string.h>

/* The request's fields are one 16-bit index, counted through every set in turn. */
link_status describe_kernel(frame *request)
{
    uint16_t index = 0;
    if (request->field_bytes != sizeof index) {
        return empty_reply(request, LINK_MALFORMED);
    }
    memcpy(&index, request->fields, sizeof index);
    empty_reply(request, LINK_OK);
    for (const hs_set *const *set = hs_sets; *set; set++) {
        for (const hs_kernel *kernel = (*set)->kernels; kernel->name; kernel++) {
            if (index-- == 0) {
                add_text(request, "name", kernel->name);
                add_text(request, "variant", (*set)->name);
                return LINK_OK;
            }
        }
    }
    return LINK_UNKNOWN_KERNEL;
}

/* The message is the start of the kernel's buffer, going in and coming out. The rest is zero. */
link_status run_kernel(frame *request)
{
    field_reader reader = {request->fields, request->field_bytes};
    const hs_set *set = read_set(&reader);
    const char *name = read_name(&reader);
    if (!set) {
        return empty_reply(request, LINK_UNKNOWN_SET);
    }
    for (const hs_kernel *kernel = set->kernels; name && kernel->name; kernel++) {
        if (strcmp(kernel->name, name) == 0) {
            hs_message *buffer = &request->message;
            const hs_context context = {.scheme = kernel->scheme, .set = set};
            memset(buffer->bytes + buffer->length, 0, sizeof buffer->bytes - buffer->length);
            stopwatch_start();
            kernel->run(&context, buffer);
            stopwatch_lap(0);
            request->field_bytes = 0;
            add_timing(request);
            return LINK_OK;
        }
    }
    return empty_reply(request, LINK_UNKNOWN_KERNEL);
}
