/* The timing model of docs/virtual-board.md, at zero flash wait states. */
#ifndef TIMING_H
#define TIMING_H

#include "cpu/decode.h"

/* What the M4 remembers of the instruction before. All zeros after a taken branch. */
typedef struct __attribute__((packed)) {
    uint16_t written;
    uint8_t kind : 4;
    uint8_t queue : 3; /* the counter k */
    uint8_t flowing : 1;
} pipeline;

typedef struct {
    unsigned gap, own;
    unsigned if_taken; /* more */
    bool under_a_load; /* rule X3 applies */
} price;

/* Prices the next instruction, and moves the pipeline past it as if it did not branch. */
price price_next(pipeline *pipe, const instruction *in);

/* Rule X1. */
ALWAYS_INLINE unsigned unaligned_cycles(uint32_t address, unsigned size)
{
    return size == 4 && address & 1 ? 2 : 1;
}

/* Rule X2, on magnitudes. */
ALWAYS_INLINE unsigned division_cycles(uint32_t dividend, uint32_t divisor)
{
    if (dividend == 0 || divisor == 0) {
        return 0;
    }
    int bits = __builtin_clz(divisor) - __builtin_clz(dividend);
    return bits < 0 ? 1 : 3 + bits / 4;
}

/* Rule X3. The memories are flash, CCM, and everything from SRAM up. */
ALWAYS_INLINE bool in_different_memories(uint32_t one, uint32_t other)
{
    return (one ^ other) >> 28 && (one < 0x20000000 || other < 0x20000000);
}

#endif
