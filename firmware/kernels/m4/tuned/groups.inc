/* The groups of a polynomial in the form COEFFICIENTS, as fractions of a turn.
 *
 * A residue x becomes x / q, with a turn of 2^32. One multiplication makes that from any
 * representative, and sums wrap by themselves. Its top bits are the quotients that the schemes
 * ask for, and its signed size is the distance to a multiple of q. Thresholds lie between the
 * schemes' integers, further from them than rounding can reach.
 *
 * Bit reversal puts the d members of a group side by side. Kernels take the groups in runs of
 * 16, within which every place and every shift is a constant.
 *
 *     m0-m3           a group's members             s0-s3   the kernel's pointers, in order
 *     field0-field3   the run's fields for each     s4      the run's number */
#include "assembly.inc"
#include "forms.h"

#define RUN  16
#define RUNS 16

/* 1 / 8q of a turn, and the most that a member's fraction is off. */
#define STEP           (RECIPROCAL / 8)
#define FRACTION_ERROR (COEFFICIENTS_BOUND * RECIPROCAL_ERROR / Q + 1)

m0         .req r0
m1         .req r1
m2         .req r2
m3         .req r3
field0     .req r4
field1     .req r5
field2     .req r6
field3     .req r7
t          .req r8
members    .req r9
reciprocal .req r10
threshold  .req r11
run        .req s4

.macro for_members d, action, more:vararg
    .irp j, 0, 1, 2, 3
    .if \j < \d
    .ifb \more
    \action \j
    .else
    \action \j, \more
    .endif
    .endif
    .endr
.endm

.macro load_member j, d, group
    reverse_bits \group, 4
    .set at, RUNS * \d * reversed
    reverse_bits \j, (\d / 2)
    ldrsh.w m\j, [members, #2 * (at + reversed)]
.endm

/* t = the run's part of a buffer that has `bytes` for each: 2, 4 or 6. Overwrites m0. */
.macro find_part buffer, bytes
    vmov    t, \buffer
    vmov    m0, run
    .irp shift, 1, 2
    .if \bytes & (1 << \shift)
    add.w   t, t, m0, lsl #\shift
    .endif
    .endr
.endm

.macro add_distance j
    eor.w   m\j, m\j, m\j, asr #31
    .if \j == 0
    rsb     t, threshold, m0, lsr #2
    .else
    add.w   t, t, m\j, lsr #2
    .endif
.endm

/* t = a quarter of the members' distances from a whole turn, less the threshold. */
.macro sum_distances d
    for_members \d, add_distance
.endm

/* Shifts a word right, and brings in at its top whether t is negative. */
.macro collect_sign word
    lsls.w  t, t, #1
    rrx     \word, \word
.endm

/* Defines a kernel for members 0 to last = d - 1. `setup` names a macro for its start, and
 * `body` one for a run. */
.macro over_groups name, d, last, v, setup, body
function \name
    push.w  {r4-r11, lr}
    vmov    s0, s1, r1, r2
    vmov    s2, r3
    constant reciprocal, RECIPROCAL
    \setup  \d
    mov.w   t, #0
1:  vmov    run, t
    rbit    t, t
    vmov    members, \v
    add.w   members, members, t, lsr #27 - \d / 2
    \body   \d, \last
    vmov    t, run
    add.w   t, t, #1
    cmp.w   t, #RUNS
    blo.w   1b
    pop.w   {r4-r11, pc}
end_function \name
.endm
