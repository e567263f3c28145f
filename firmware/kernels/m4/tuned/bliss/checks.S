/* The verifier's passes over whole vectors, as in core/systems/bliss/checks.c. */
#include "../assembly.inc"
#include "m4_constants.h"

#define N 512

/* ---- hs_bliss_measure: r0 = size, r1 = signature, r2 and r3 = the bounds ---- */

entries .req r1
most    .req r2                         @ in every lane
squares .req r10
excess  .req r11
span    .req r12                        @ twice that
end     .req lr

/* An entry is in bounds if adding the bound leaves it, unsigned, within twice the bound. */
.macro check_lanes word, bits
    uadd\bits \word, \word, most
    uqsub\bits \word, \word, span
    orr.w   excess, excess, \word
.endm

.macro start_half bytes
    lsl.w   span, most, #1
    add.w   end, entries, #\bytes
    mov.w   squares, #0
.endm

function HS_IN_SET(bliss_measure)
    push.w  {r0, r3-r11, lr}
    mov.w   excess, #0
    orr.w   most, most, most, lsl #16
    start_half (2 * N)
1:  .rept 2
    ldm.w   entries!, {r0, r3-r9}
    .irp word, r0, r3, r4, r5, r6, r7, r8, r9
    smlad   squares, \word, \word, squares
    check_lanes \word, 16
    .endr
    .endr
    cmp.w   entries, end
    bne.w   1b

    pop.w   {r0, r2}
    str.w   squares, [r0]
    orr.w   most, most, most, lsl #8
    orr.w   most, most, most, lsl #16
    start_half N
2:  .rept 2
    ldm.w   entries!, {r4-r7}
    .irp word, r4, r5, r6, r7
    sxtb16  r3, \word
    smlad   squares, r3, r3, squares
    sxtb16  r3, \word, ror #8
    smlad   squares, r3, r3, squares
    check_lanes \word, 8
    .endr
    .endr
    cmp.w   entries, end
    bne.w   2b
    strd    squares, excess, [r0, #4]
    pop.w   {r4-r11, pc}
end_function HS_IN_SET(bliss_measure)

/* ---- hs_bliss_round: r0 = w, r1 = t, r2 = z-dagger, r3 = d ----
 *
 * 2q - 2 is p steps of 2^d, so adding it keeps a lane positive and leaves High the same mod p. */

w        .req r0
t        .req r1
z_dagger .req r2
shift    .req r3                        @ d - 8
q        .req r9
offset   .req r10
p        .req r11                       @ in every byte
mask     .req r12

/* Each lane's top byte becomes High(Lift(t)) + p. */
.macro high_bits word
    and.w   lr, \word, #0x00010001
    mls     \word, lr, q, \word
    add.w   \word, \word, offset
    lsr.w   \word, \word, shift
    and.w   \word, \word, mask
.endm

/* Four entries at once, as bytes: each sum lies in [0, 2p), and 2p < 256. */
.macro round_four first, second, bytes
    high_bits \first
    high_bits \second
    pkhtb   lr, \second, \first, asr #16
    pkhbt   \first, \first, \second, lsl #16
    orr.w   \first, lr, \first, lsr #8
    uadd8   \first, \first, \bytes
    usub8   lr, \first, p
    sel     \first, lr, \first
    str.w   \first, [w], #4
.endm

function HS_IN_SET(bliss_round)
    push.w  {r4-r11, lr}
    add.w   r7, w, #N
    movw    q, #Q
    lsl.w   p, q, #1
    lsr.w   p, p, r3
    orr.w   p, p, p, lsl #8
    orr.w   p, p, p, lsl #16
    sub.w   shift, r3, #8
    mov.w   offset, #1 << 7
    lsl.w   offset, offset, shift
    add.w   offset, offset, q, lsl #1
    sub.w   offset, offset, #2
    orr.w   offset, offset, offset, lsl #16
    mov.w   mask, #0xff
    lsr.w   mask, mask, shift
    lsl.w   mask, mask, #8
    orr.w   mask, mask, mask, lsl #16
1:  .rept 8
    ldr.w   r4, [t], #8
    ldr.w   r6, [z_dagger], #4
    ldr.w   r5, [t, #-4]
    round_four r4, r5, r6
    .endr
    cmp.w   w, r7
    bne.w   1b
    pop.w   {r4-r11, pc}
end_function HS_IN_SET(bliss_round)
