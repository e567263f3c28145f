/* hs_bliss_try_pairs, step for step as in core/systems/bliss/trials.c and exponential.h.
 *
 * Both samples of a trial scan the table together. The scan is unrolled for each of the two
 * lengths of table, and compares only low words once the entries' high words are zero. */
#include "../assembly.inc"
#include "bliss_constants.h"

trials   .req r0
table    .req r1
strip_a  .req r2                        @ negated
strip_b  .req r3
t        .req r12
verdicts .req lr                        @ inverted

scale_low  .req s0                      @ s0 to s2 are the start of an hs_bliss_gaussian
scale_high .req s1
tails      .req s2
width      .req s3                      @ of a strip
powers     .req s4
ln_2       .req s5
pairs      .req s6
trials_end .req s7

#define GAUSSIAN_COUNT_OFFSET 12
#define TRIALS                8
#define TRIAL_BYTES           24

/* r4:r5 and r6:r7 are the two uniform numbers. */
.macro count_long low, high
    cmp.w   r4, \low
    sbcs.w  t, r5, \high
    sbc.w   strip_a, strip_a, #0
    cmp.w   r6, \low
    sbcs.w  t, r7, \high
    sbc.w   strip_b, strip_b, #0
.endm

.macro count_short low
    cmp.w   r4, \low
    sbc.w   strip_a, strip_a, #0
    cmp.w   r6, \low
    sbc.w   strip_b, strip_b, #0
.endm

/* A number with any high bit set is as large as a low word can say. */
.macro saturate low, high
    cmp.w   \high, #1
    sbc.w   t, t, t
    orn     \low, \low, t
.endm

.macro scan long, count
    require (\long % 2 == 0), "long entries are loaded in twos"
    ldm.w   trials!, {r4-r7}
    vmov    table, tails
    movs    strip_a, #0
    movs    strip_b, #0
    .rept \long / 2
    ldm.w   table!, {r8-r11}
    count_long r8, r9
    count_long r10, r11
    .endr
    saturate r4, r5
    saturate r6, r7
    .set short, 0
    .irp entry, r5, r7, r8, r9, r10, r11
    .if \long + short < \count
    ldr.w   \entry, [table, #8 * short]
    .set short, short + 1
    .endif
    .endr
    require (\long + short == \count), "too many short entries"
    .irp entry, r5, r7, r8, r9, r10, r11
    .if short
    count_short \entry
    .set short, short - 1
    .endif
    .endr
.endm

coin_low   .req r4
coin_high  .req r5
excess     .req r6
minus_zero .req r7                      @ in its sign

/* r8 = -width and r9 = width - 1. Turns `strip` into the signed sample. */
.macro finish_sample strip, byte
    mul     r10, \strip, r8
    and.w   \strip, r9, coin_low, ror #8 * \byte
    sbfx    t, coin_low, #8 * \byte + 7, #1
    add.w   \strip, \strip, r10
    .if \byte == 0
    mul     excess, \strip, \strip
    add.w   minus_zero, \strip, t
    .else
    mla     excess, \strip, \strip, excess
    add.w   r11, \strip, t
    orr.w   minus_zero, minus_zero, r11
    .endif
    mls     excess, r10, r10, excess
    eor.w   \strip, \strip, t
    sub.w   \strip, \strip, t
.endm

x_high   .req r2
x_low    .req r3
halvings .req r6

/* next += power x_high / 2^32 */
.macro horner_step low, high, next_low, next_high
    umull   \low, t, \low, x_high
    umaal   \next_low, t, \high, x_high
    add.w   \next_high, \next_high, t
.endm

/* r8:r9 = the weight of the excess. The tables' generator checks that halvings < 32. */
.macro weigh
    vmov    r8, r9, scale_low, scale_high
    umull   r8, r10, r8, excess
    mov.w   r11, #0
    umlal   r10, r11, r9, excess
    .set point, BLISS_SCALE_BITS - 64
    vmov    table, powers
    mvn.w   x_high, r11, lsl #32 - point
    bic.w   x_high, x_high, r10, lsr #point
    mvn.w   x_low, r10, lsl #32 - point
    bic.w   x_low, x_low, r8, lsr #point
    lsr.w   halvings, r11, #point

    require (BLISS_DEGREE % 2 == 0), "the steps come in twos"
    ldm.w   table!, {r8-r9}
    .rept BLISS_DEGREE / 2
    ldm.w   table!, {r10-r11}
    horner_step r8, r9, r10, r11
    ldm.w   table!, {r8-r9}
    horner_step r10, r11, r8, r9
    .endr

    vmov    t, ln_2
    umull   r10, t, x_low, t
    umull   r10, t, r9, t
    adds.w  r8, r8, t
    adc.w   r9, r9, #0
    rsb.w   t, halvings, #32
    lsl.w   t, r9, t
    lsr.w   r8, r8, halvings
    lsr.w   r9, r9, halvings
    orr.w   r8, r8, t
.endm

.macro all_trials long, count
1:  scan    \long, \count
    ldm.w   trials!, {coin_low, coin_high}
    vmov    r9, width
    rsb.w   r8, r9, #0
    sub.w   r9, r9, #1
    finish_sample strip_a, 0
    finish_sample strip_b, 1
    vmov    t, pairs
    pkhbt   strip_a, strip_a, strip_b, lsl #16
    str.w   strip_a, [t], #4
    vmov    pairs, t
    weigh
    bic.w   coin_high, coin_high, #1 << 31
    orr.w   coin_high, coin_high, minus_zero, asr #31
    cmp.w   coin_low, r8
    sbcs.w  t, coin_high, r9
    adc.w   verdicts, verdicts, verdicts
    vmov    t, trials_end
    cmp.w   trials, t
    bne.w   1b
    eor.w   r0, verdicts, #(1 << TRIALS) - 1
    pop.w   {r4-r11, pc}
.endm

/* r0 = pairs, r1 = trials, r2 = gaussian */
function HS_IN_SET(bliss_try_pairs)
    push.w  {r4-r11, lr}
    vldm    r2, {s0-s2}
    ldrd    r4, r5, [r2, #GAUSSIAN_COUNT_OFFSET]
    vmov    pairs, r0
    mov.w   trials, r1
    add.w   t, trials, #TRIALS * TRIAL_BYTES
    vmov    trials_end, t
    mov.w   t, #1
    lsl.w   t, t, r5
    vmov    width, t
    constant t, hs_bliss_power_of_two
    vmov    powers, t
    constant t, BLISS_LN_2
    vmov    ln_2, t
    mov.w   verdicts, #0
    cmp.w   r4, #BLISS_LEAST_COUNT
    bne.w   2f
    all_trials BLISS_LEAST_LONG, BLISS_LEAST_COUNT
2:  all_trials BLISS_MOST_LONG, BLISS_MOST_COUNT
end_function HS_IN_SET(bliss_try_pairs)
