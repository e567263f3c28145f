/* Little-endian numbers and bit fields in byte strings. */
#ifndef HS_FIELDS_H
#define HS_FIELDS_H

#include <stddef.h>
#include <stdint.h>

static inline uint32_t load32(const uint8_t *bytes)
{
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static inline void store32(uint8_t *bytes, uint32_t word)
{
    for (int i = 0; i < 4; i++) {
        bytes[i] = (uint8_t)(word >> 8 * i);
    }
}

/* Field `index` of a string of `width`-bit fields, lowest bit first. The width is at most 16. */
static inline uint32_t read_field(const uint8_t *bytes, size_t index, unsigned width)
{
    size_t first_bit = index * width;
    unsigned skip = first_bit % 8;
    uint32_t window = 0;
    bytes += first_bit / 8;
    for (unsigned have = 0; have < skip + width; have += 8) {
        window |= (uint32_t)*bytes++ << have;
    }
    return window >> skip & ((1U << width) - 1);
}

/* Writes `count` fields and pads the last byte with zeros. `bytes` may lie over `fields`. */
static inline void write_fields(uint8_t *bytes, const int16_t *fields, size_t count, unsigned width)
{
    uint32_t pending = 0;
    unsigned have = 0;
    for (size_t i = 0; i < count; i++) {
        pending |= (uint32_t)fields[i] << have;
        for (have += width; have >= 8; have -= 8) {
            *bytes++ = (uint8_t)pending;
            pending >>= 8;
        }
    }
    if (have > 0) {
        *bytes = (uint8_t)pending;
    }
}

/* Sets bit `index`. Writing the bits in order clears whatever the bytes held. */
static inline void append_bit(uint8_t *bytes, size_t index, uint32_t bit)
{
    uint32_t earlier = index % 8 ? bytes[index / 8] : 0;
    bytes[index / 8] = (uint8_t)(earlier | bit << index % 8);
}

#endif
