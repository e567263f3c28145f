#include "link/link.h"

#include "drivers/uart.h"

enum { FLAG = 0x7E, ESCAPE = 0x7D, ESCAPED_BIT = 0x20 };

/* As on the wire. Its layout is the same in every version of the protocol. */
typedef struct __attribute__((packed)) {
    uint8_t version;
    uint8_t code;
    uint16_t field_bytes;
    uint16_t message_bytes;
    uint32_t id;
    uint32_t body_crc;
    uint32_t header_crc;
} header;

static frame buffer;
static header carried_out; /* the last request that was handed on */
static bool reply_kept;    /* the buffer still holds its reply */

typedef struct {
    uint8_t *bytes;
    size_t *length;
    size_t room;
} message_place;

/* Where the message of a request, and of its reply, is kept. */
static message_place message_of(const header *request)
{
#if HAS_SYSTEMS
    if (request->code == LINK_RUN_ROUTINE) {
        return (message_place){buffer.parcel.bytes, &buffer.parcel.length, HS_MAX_PARCEL_BYTES};
    }
#endif
    (void)request;
    return (message_place){buffer.message.bytes, &buffer.message.length, HS_MAX_MESSAGE_BYTES};
}

/* CRC-32 as in zlib. Pass 0 to start, or an earlier result to go on. */
static uint32_t crc32(uint32_t crc, const void *data, size_t count)
{
    const uint8_t *bytes = data;
    crc = ~crc;
    while (count-- > 0) {
        crc ^= *bytes++;
#pragma GCC unroll 8
        for (int bit = 0; bit < 8; bit++) {
            crc = crc >> 1 ^ (0xEDB88320 & -(crc & 1));
        }
    }
    return ~crc;
}

static uint32_t header_crc(const header *head)
{
    return crc32(0, head, offsetof(header, header_crc));
}

/* ---- Sending ---- */

static bool send_escaped(const void *data, size_t count)
{
    for (const uint8_t *byte = data; count-- > 0; byte++) {
        /* NOLINTNEXTLINE(clang-analyzer-core.Undefined*): it cannot read a struct as bytes */
        bool special = *byte == FLAG || *byte == ESCAPE;
        if ((special && !uart_send(ESCAPE)) || !uart_send(special ? *byte ^ ESCAPED_BIT : *byte)) {
            return false;
        }
    }
    return true;
}

/* Gives up at the first byte that will not go; the host then retries. */
static void send_frame(uint32_t id, uint8_t status, size_t field_bytes, size_t message_bytes)
{
    const uint8_t *message = message_of(&carried_out).bytes;
    uint32_t crc = crc32(crc32(0, buffer.fields, field_bytes), message, message_bytes);
    header head = {LINK_VERSION, status, field_bytes, message_bytes, id, crc, 0};
    head.header_crc = header_crc(&head);
    if (uart_send(FLAG) && send_escaped(&head, sizeof head) &&
        send_escaped(buffer.fields, field_bytes) && send_escaped(message, message_bytes)) {
        uart_send(FLAG);
    }
}

static void send_kept_reply(void)
{
    send_frame(carried_out.id, buffer.code, buffer.field_bytes, *message_of(&carried_out).length);
}

/* A status with no body, which leaves the buffer alone. */
static void send_notice(const header *request, link_status status)
{
    send_frame(request->id, status, 0, 0);
}

void link_reply(link_status status)
{
    buffer.code = status;
    reply_kept = true;
    send_kept_reply();
}

/* ---- Receiving ---- */

/* The next byte of the frame, or false at a flag. */
static bool receive_unescaped(uint8_t *byte)
{
    for (uint8_t toggle = 0;;) {
        if (!uart_receive(byte)) {
            continue; /* an idle link is no fault */
        }
        if (*byte != ESCAPE) {
            bool inside = *byte != FLAG;
            *byte ^= toggle;
            return inside;
        }
        toggle = ESCAPED_BIT;
    }
}

/* False if the frame ends first. Checksums come later, so that no byte is missed meanwhile. */
static bool receive(void *data, size_t count)
{
    for (uint8_t *byte = data; count-- > 0; byte++) {
        if (!receive_unescaped(byte)) {
            return false;
        }
    }
    return true;
}

/* True if the frame had no bytes left. */
static bool skip_to_flag(void)
{
    bool nothing_left = true;
    for (uint8_t byte = 0; receive_unescaped(&byte);) {
        nothing_left = false;
    }
    return nothing_left;
}

/* The header's checksum is kept up byte by byte: at 8 MHz, doing it all at once would take longer
 * than the first bytes of the body take to arrive. */
static header receive_header(void)
{
    for (;;) {
        header head = {0};
        uint8_t *bytes = (uint8_t *)&head;
        uint32_t crc = 0;
        size_t count = 0;
        for (; count < sizeof head && receive_unescaped(&bytes[count]); count++) {
            crc = crc32(crc, &bytes[count], count < offsetof(header, header_crc));
        }
        if (count == sizeof head) {
            if (crc == head.header_crc && head.code < LINK_OK) { /* not an echo of a reply */
                return head;
            }
            skip_to_flag();
        }
    }
}

/* Answers, from its header alone, a request that must not touch the buffer. */
static bool answered_from_header(const header *head)
{
    link_status status = LINK_OK;
    if (head->version != LINK_VERSION) {
        status = LINK_WRONG_VERSION;
    } else if (head->field_bytes > LINK_MAX_FIELD_BYTES ||
               head->message_bytes > message_of(head).room) {
        status = LINK_TOO_LONG;
    } else if (head->id != carried_out.id || head->header_crc != carried_out.header_crc) {
        return false;
    } else if (!reply_kept) {
        status = LINK_REPLY_LOST;
    }
    skip_to_flag();
    if (status == LINK_OK) {
        send_kept_reply();
    } else {
        send_notice(head, status);
    }
    return true;
}

frame *link_next_request(void)
{
    for (;;) {
        const header head = receive_header();
        if (answered_from_header(&head)) {
            continue;
        }
        reply_kept = false;
        const message_place message = message_of(&head);
        /* A frame cut short gets no notice: its end may be the start of the next, which the board
         * would miss while sending. */
        if (!receive(buffer.fields, head.field_bytes) ||
            !receive(message.bytes, head.message_bytes)) {
            continue;
        }
        bool complete = skip_to_flag();
        uint32_t crc = crc32(0, buffer.fields, head.field_bytes);
        if (!complete || crc32(crc, message.bytes, head.message_bytes) != head.body_crc) {
            send_notice(&head, LINK_DAMAGED);
            continue;
        }
        carried_out = head;
        buffer.code = head.code;
        buffer.field_bytes = head.field_bytes;
        *message.length = head.message_bytes;
        return &buffer;
    }
}
