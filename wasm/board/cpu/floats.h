/* Single-precision arithmetic, in the modes that the FPU has after a reset: rounding to nearest,
 * with subnormals, and with NaNs passed on. FPSCR's exception flags are not kept. */
#ifndef FLOATS_H
#define FLOATS_H

#include "cpu/micro.h"

#define FLOAT_SIGN BIT(31)

/* The `option` of OP_FLOAT. Those with one operand take rm. */
typedef enum {
    FLOAT_ADD,
    FLOAT_SUBTRACT,
    FLOAT_MULTIPLY,
    FLOAT_DIVIDE,
    FLOAT_FUSE, /* ra + rn * rm, rounded once */
    FLOAT_ROOT,
    FLOAT_ROUND,
    FLOAT_COMPARE, /* gives ra with new NZCV bits */
    /* The integer has `shift` fraction bits, and is at most imm. */
    FLOAT_FROM_UNSIGNED,
    FLOAT_FROM_SIGNED,
    FLOAT_TO_UNSIGNED,
    FLOAT_TO_SIGNED,
} float_operation;

uint32_t compute_float(const micro *m);

#endif
