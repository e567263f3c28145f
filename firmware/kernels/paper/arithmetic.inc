/* The reductions of core/paper/arithmetic.h, as macros for either core, with their constants in:
 *
 *     r3  q        r12  -1/q mod R, at the top of the word, so that a shift does for the mask
 *
 * On the M0 every operand is a low register. All of them clobber \tmp and the flags. */
#ifndef PAPER_ARITHMETIC_INC
#define PAPER_ARITHMETIC_INC

#include "kernels/paper/function.inc"
#include "paper_constants.h"

#define THUMB2 (__ARM_ARCH_ISA_THUMB == 2)
#ifndef FUSED
#define FUSED THUMB2 /* multiply and accumulate in one instruction */
#endif

q               .req r3
minus_q_inverse .req r12

.macro load_constants
    ldr     q, =MINUS_Q_INVERSE << (32 - R_BITS)
    mov     minus_q_inverse, q
    ldr     q, =Q
.endm

@ \x *= \y
.macro times x, y
#if THUMB2
    mul     \x, \y, \x
#else
    muls    \x, \y, \x
#endif
.endm

@ \out = \x / R, reduced. Clobbers \x. \out may be either of the others.
.macro montgomery out, x, tmp
#if THUMB2
    mul     \tmp, \x, minus_q_inverse
#else
    mov     \tmp, minus_q_inverse
    times   \tmp, \x
#endif
    lsrs    \tmp, \tmp, #32 - R_BITS
#if FUSED
    mla     \x, \tmp, q, \x
#else
    times   \tmp, q
    adds    \x, \x, \tmp
#endif
    lsrs    \out, \x, #R_BITS
.endm

@ \x, reduced.
.macro barrett x, tmp
#if THUMB2
    add     \tmp, \x, \x, lsl #2
#else
    lsls    \tmp, \x, #2
    adds    \tmp, \tmp, \x
#endif
    lsrs    \tmp, \tmp, #16
#if FUSED
    mls     \x, \tmp, q, \x
#else
    times   \tmp, q
    subs    \x, \x, \tmp
#endif
.endm

@ \x: [0, 2q) -> [0, q)
.macro fold x, tmp
    subs    \x, \x, q
#if THUMB2
    and     \tmp, q, \x, asr #31
#else
    asrs    \tmp, \x, #31
    ands    \tmp, q
#endif
    adds    \x, \x, \tmp
.endm

@ A word holds two coefficients, its lanes. Afterwards \word holds the upper one.
.macro split_lanes low, word
    uxth    \low, \word
    lsrs    \word, \word, #16
.endm

@ The reverse.
.macro join_lanes low, word
#if THUMB2
    orr     \word, \low, \word, lsl #16
#else
    lsls    \word, \word, #16
    orrs    \word, \low
#endif
.endm

@ Both lanes of \word, reduced. Clobbers \low.
.macro barrett_lanes word, low, tmp
    split_lanes \low, \word
    barrett \low, \tmp
    barrett \word, \tmp
    join_lanes \low, \word
.endm

#endif
