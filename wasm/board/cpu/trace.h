/* Takes down a run as three streams of words, which host/meter/trace.ts reads.
 *
 *     stream     one record for each   words
 *     STEPS      instruction           address; cycles, stalls, work and traits, a byte each; SP
 *     ACCESSES   word moved            step; address; bytes, plus 8 for a store
 *     FLOWS      value written         step; destination, form, and two weights, a byte each;
 *                                      source registers; lanes; an address, or if it changed
 *
 * lanes.h explains forms, weights and lanes. */
#ifndef TRACE_H
#define TRACE_H

#include "cpu/micro.h"

void start_trace(bool with_flows);

/* Call before the operation runs. */
void trace(const micro *m);

void finish_trace(void);

#endif
