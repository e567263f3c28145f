/* A tap keeps what a register holds after each run of one instruction. It is decoded into the
 * block, so code without taps pays nothing, and code with them runs at nearly full speed. */
#ifndef TAPS_H
#define TAPS_H

#include "cpu/cpu.h"

#define MAX_TAPS 3 /* on one instruction */

/* Its samples go to places `first` up to `end`. Program.tap writes these. */
typedef struct {
    uint32_t address, reg, first, end, next;
} tap;

typedef struct {
    tap *list; /* in order of address */
    uint32_t count;
    uint32_t *samples;
} tap_set;

extern tap_set taps;

unsigned first_tap_from(uint32_t address);
void rewind_taps(void);

ALWAYS_INLINE bool is_tap_at(unsigned index, uint32_t address)
{
    return index < taps.count && taps.list[index].address == address;
}

ALWAYS_INLINE void take_sample(unsigned index, uint32_t value)
{
    tap *at = &taps.list[index];
    if (at->next < at->end) {
        taps.samples[at->next++] = value;
    }
}

#endif
