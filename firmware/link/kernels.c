/* Listing and timing single kernels: the blocks of every set, and then the ladder's variants. */
#include "kernels/ladder/rows.h"
#include "link/fields.h"
#include "link/requests.h"
#include "link/stopwatch.h"
#include "link/stories.h"

#include <stdlib.h>
#include <string.h>

static void add_story(frame *reply, const ladder_story *story)
{
    if (story->builds_on) {
        add_text(reply, "builds_on", story->builds_on);
    }
    add_text(reply, "note", story->note);
    add_text(reply, "source", story->source);
    add_text(reply, "language", story->assembly ? "assembly" : "c");
    add_number(reply, "leaks", story->leaks);
}

static void add_range(frame *reply, const char *key, const ladder_form *form)
{
    char min[sizeof "-2147483648"];
    char max[sizeof min];
    const short_text range = joined(__itoa(form->min, min, 10), ":", __itoa(form->max, max, 10));
    add_text(reply, key, range.text);
}

static void describe_variant(frame *reply, const ladder_row *row)
{
    static const char *const orders[] = {
        [NATURAL] = "natural", [REVERSED] = "reversed", [INTERLEAVED] = "interleaved"};
    const ladder_variant *variant = row->variant;
    const short_text ordering = joined(orders[variant->in.order], ":", orders[variant->out.order]);
    add_text(reply, "name", row->name.text);
    add_text(reply, "variant", variant->story.name);
    add_story(reply, &variant->story);
    add_number(reply, "width", variant->width);
    add_range(reply, "range", &variant->in);
    add_range(reply, "output_range", &variant->out);
    add_text(reply, "ordering", ordering.text);
    add_number(reply, "scale", variant->scale);
    add_number(reply, "random", variant->random);
    add_number(reply, "entry", (int32_t)(uintptr_t)variant->run);
}

/* The request's fields are one 16-bit index. */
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
                const ladder_story *story = story_of(*set, kernel);
                add_text(request, "name", kernel->name);
                add_text(request, "variant", (*set)->name);
                add_number(request, "seeded", kernel->seeded);
                if (story) {
                    add_story(request, story);
                }
                return LINK_OK;
            }
        }
    }
    ladder_row row;
    if (HAS_LADDER && ladder_row_at(&row, index)) {
        describe_variant(request, &row);
        return LINK_OK;
    }
    return LINK_UNKNOWN_KERNEL;
}

static link_status reply_with_timing(frame *request)
{
    request->field_bytes = 0;
    add_timing(request);
    return LINK_OK;
}

/* The rest of the buffer is zero: no block of a set takes longer on one secret than another. */
static link_status run_block(frame *request, const hs_set *set, const char *name)
{
    for (const hs_kernel *kernel = set->kernels; kernel->name; kernel++) {
        if (strcmp(kernel->name, name) == 0) {
            hs_message *buffer = &request->message;
            const hs_context context = {.scheme = kernel->scheme, .set = set};
            memset(buffer->bytes + buffer->length, 0, sizeof buffer->bytes - buffer->length);
            stopwatch_start();
            kernel->run(&context, buffer);
            stopwatch_lap(0);
            return reply_with_timing(request);
        }
    }
    return empty_reply(request, LINK_UNKNOWN_KERNEL);
}

static link_status run_variant(frame *request, const char *variant, const char *name)
{
    link_status refusal = LINK_UNKNOWN_SET;
    ladder_row row;
    for (size_t index = 0; HAS_LADDER && ladder_row_at(&row, index); index++) {
        if (strcmp(row.variant->story.name, variant) != 0) {
            continue;
        }
        refusal = LINK_UNKNOWN_KERNEL;
        if (strcmp(row.name.text, name) == 0) {
            const char *problem =
                ladder_run(&row, &request->message, stopwatch_start, stopwatch_lap);
            if (!problem) {
                return reply_with_timing(request);
            }
            empty_reply(request, LINK_NO_RANDOMNESS);
            add_field(request, problem, strlen(problem));
            return LINK_NO_RANDOMNESS;
        }
    }
    return empty_reply(request, refusal);
}

/* The message is the start of the kernel's buffer, going in and coming out. */
link_status run_kernel(frame *request)
{
    field_reader reader = {request->fields, request->field_bytes};
    const hs_set *set = read_set(&reader);
    const char *variant = (const char *)request->fields;
    const char *name = read_name(&reader);
    if (!name) {
        return empty_reply(request, set ? LINK_UNKNOWN_KERNEL : LINK_UNKNOWN_SET);
    }
    return set ? run_block(request, set, name) : run_variant(request, variant, name);
}
