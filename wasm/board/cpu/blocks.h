/* Decoded code. A block runs from a branch target, through branches not taken, to the first branch
 * that is always taken. A taken branch clears the pipeline, so the cost of reaching each point of a
 * block is known when it is decoded, and only leaving a block has to count. */
#ifndef BLOCKS_H
#define BLOCKS_H

#include "cpu/micro.h"

#define MICRO_CAPACITY 65536

/* In the order of WORK in host/meter/trace.ts. */
typedef enum { WORK_MULTIPLY, WORK_ARITHMETIC, WORK_MEMORY, WORK_BRANCH } work_kind;

/* The accounts of one micro-operation. */
typedef struct {
    uint32_t address;
    uint32_t context; /* for OP_CONTINUE: the pipeline and IT state; 0 means after a branch */
    uint16_t cycles;  /* from the start of the block, on leaving it here */
    uint8_t instructions;
    uint8_t price, gap, if_taken;
    bool starts_instruction : 1, ends_block : 1;
    bool wide : 1, calls : 1;
    uint8_t work : 2; /* a work_kind */
    uint64_t exits, extra_cycles;
} account;

extern micro micros[MICRO_CAPACITY];
extern account accounts[MICRO_CAPACITY];

ALWAYS_INLINE account *account_of(const micro *m)
{
    return &accounts[m - micros];
}

/* Decodes the block if need be. NULL if there is no room for it. */
micro *find_block(uint32_t address, uint32_t context);

/* The block at cpu.pc. Invalidates every other pointer to a block. */
micro *first_block(void);

/* What an ISB does: from the next first_block, changes to code in RAM or to the FPU's enable
 * apply. */
void synchronise_blocks(void);

/* Reports what each instruction has cost to host_tally, and drops every block. */
void forget_blocks(void);

#endif
