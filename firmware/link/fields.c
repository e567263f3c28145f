#include "link/fields.h"

#include <stdlib.h>
#include <string.h>

const char *read_name(field_reader *reader)
{
    const uint8_t *name = reader->next;
    const uint8_t *end = memchr(name, 0, reader->left);
    if (!end) {
        return NULL;
    }
    reader->next = end + 1;
    reader->left -= reader->next - name;
    return (const char *)name;
}

const hs_set *read_set(field_reader *reader)
{
    const char *name = read_name(reader);
    for (const hs_set *const *set = hs_sets; name && *set; set++) {
        if (strcmp((*set)->name, name) == 0) {
            return *set;
        }
    }
    return NULL;
}

const hs_scheme *read_scheme(field_reader *reader)
{
    const char *name = read_name(reader);
    for (size_t i = 0; name && i < HS_SCHEME_COUNT; i++) {
        if (strcmp(hs_schemes[i].name, name) == 0) {
            return &hs_schemes[i];
        }
    }
    return NULL;
}

void add_field(frame *reply, const void *bytes, size_t count)
{
    memcpy(reply->fields + reply->field_bytes, bytes, count);
    reply->field_bytes += count;
}

static void append(hs_message *message, const char *text)
{
    while (*text && message->length < sizeof message->bytes) {
        message->bytes[message->length++] = *text++;
    }
}

static void append_escaped(hs_message *message, const char *text)
{
    for (; *text; text++) {
        const char plain[] = {*text, 0};
        append(message, *text == '&' ? "%26" : *text == '+' ? "%2B" : *text == '%' ? "%25" : plain);
    }
}

void add_text(frame *reply, const char *key, const char *value)
{
    append(&reply->message, key);
    append(&reply->message, "=");
    append_escaped(&reply->message, value);
    append(&reply->message, "&");
}

void add_number(frame *reply, const char *key, int32_t value)
{
    char digits[sizeof "-2147483648"];
    add_text(reply, key, __itoa(value, digits, 10)); /* newlib's; printf would not fit */
}

link_status empty_reply(frame *reply, link_status status)
{
    reply->field_bytes = 0;
    reply->message.length = 0;
    return status;
}
