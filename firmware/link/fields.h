/* Reading a request's fields, and writing a reply over it. */
#ifndef FIELDS_H
#define FIELDS_H

#include "link/link.h"

typedef struct {
    const uint8_t *next;
    size_t left;
} field_reader;

/* The next zero-terminated name, or NULL if the fields end first. */
const char *read_name(field_reader *reader);

/* Reads a name and looks it up. NULL if this image has no such thing. */
const hs_set *read_set(field_reader *reader);
const hs_scheme *read_scheme(field_reader *reader);

void add_field(frame *reply, const void *bytes, size_t count);

/* Adds `key=value&` to the message, which reads as a URL query. */
void add_text(frame *reply, const char *key, const char *value);
void add_number(frame *reply, const char *key, int32_t value);

/* Empties the frame, and returns the status. */
link_status empty_reply(frame *reply, link_status status);

#endif
