/* Counts the cycles of an operation, block by block. */
#ifndef STOPWATCH_H
#define STOPWATCH_H

#include "drivers/platform.h"
#include "link/link.h"

void stopwatch_set_up(clock_state clock);
const clock_state *stopwatch_clock(void);

/* False on a target whose counter stands still, such as QEMU. */
bool stopwatch_runs(void);

void stopwatch_start(void);
/* Charges the cycles since the last lap to a block. */
void stopwatch_lap(hs_block block);

/* Adds the clock, its wait states and each block's cycles to the reply, as 32-bit words. */
void add_timing(frame *reply);

#endif
