/* Keccak-f[1600], in place, with every rotation but two a round left pending (see keccak.inc).
 *
 * A row is one half of the five lanes that chi mixes. A round makes the five even rows and then
 * the five odd ones, so that five registers can sum the next round's parities as the words go by.
 * A row is stored where its inputs were, which brings every word home after four rounds.
 *
 *     r0        state                        s0-s7     iota's constants for four rounds
 *     b0-b4     a row                        s8        the next constants
 *     sum0-sum4 column parities of a half    s16-s23   theta's effect on the other columns
 *     d_0, d_1  theta's effect on column 2   s24-s28   parities of the even half */
#include "keccak.inc"

state .req r0
b0    .req r1
b1    .req r2
b2    .req r3
b3    .req r4
b4    .req r5
sum0  .req r6
sum1  .req r7
sum2  .req r8
sum3  .req r9
sum4  .req r10
d_0   .req r11
d_1   .req r12
t     .req lr

next_constants .req s8
effect_00      .req s16
effect_01      .req s17
effect_10      .req s18
effect_11      .req s19
effect_30      .req s20
effect_31      .req s21
effect_40      .req s22
effect_41      .req s23
parity_0       .req s24
parity_1       .req s25
parity_2       .req s26
parity_3       .req s27
parity_4       .req s28

/* Sets `slot` to the offset of a word after some rounds. */
.macro find_slot rounds, x, y, half
    .set slot_y, \y
    .set slot_half, \half
    .rept \rounds
    .set slot_y, (\x + 2 * slot_y) % 5
    .set slot_half, slot_half ^ (RHO(\x, slot_y) & 1)
    .endr
    .set slot, 8 * (\x + 5 * slot_y) + 4 * slot_half
.endm

.macro park_even_parities
    .irp x, 0, 1, 2, 3, 4
    vmov    parity_\x, sum\x
    .endr
.endm

/* The parities of one half, for the first round. Each keeps what is pending on plane 0. */
.macro sum_columns half
    .irp x, 0, 1, 2, 3, 4
    ldr.w   sum\x, [state, #8 * \x + 4 * \half]
    .endr
    .irp y, 1, 2, 3, 4
    .irp x, 0, 1, 2, 3, 4
    ldr.w   b\x, [state, #8 * (\x + 5 * \y) + 4 * \half]
    .endr
    .irp x, 0, 1, 2, 3, 4
    add_to_parity \x, \y, \half, b\x
    .endr
    .endr
.endm

.macro add_to_parity x, y, half, word
    find_pending on_word, \x, \y, \half
    find_pending on_parity, \x, 0, \half
    turned  eor, sum\x, sum\x, \word, (on_word - on_parity)
.endm

/* out = a half of parity[left] ^ (parity[right] <<< 1). Even parities are in b, odd ones in sum. */
.macro effect out, x, half, left, right
    find_pending on_right, \right, 0, (1 - \half)
    .if \right == 4
    .set on_right, 0
    .endif
    .set relative, on_right + TURN(1, \half) - TURN(EFFECT_PENDING(\x), \half)
    .if \half
    turned  eor, \out, sum\left, b\right, relative
    .else
    turned  eor, \out, b\left, sum\right, relative
    .endif
    .if \x != 2
    vmov    effect_\x\half, \out
    .endif
.endm

/* Theta's ten effects. Those that the first row needs stay in sum0-sum4. */
.macro theta
    .irp x, 0, 1, 2, 3, 4
    vmov    b\x, parity_\x
    .endr
    find_pending on_parity, 4, 0, 0
    turn    b4, on_parity
    find_pending on_parity, 4, 0, 1
    turn    sum4, on_parity
    effect  t,   0, 1, 4, 1
    effect  t,   1, 1, 0, 2
    effect  d_0, 2, 0, 1, 3
    effect  d_1, 2, 1, 1, 3
    effect  t,   3, 0, 2, 4
    effect  t,   4, 1, 3, 0
    effect  sum3,  3, 1, 2, 4
    effect  sum4,  4, 0, 3, 0
    effect  sum0,  0, 0, 4, 1
    effect  sum1,  1, 0, 0, 2
.endm

/* Sets from_x and from_half to what rho and pi bring to place x of a row. */
.macro find_source x, y, half
    .set from_x, SOURCE(\x, \y)
    .set from_half, \half ^ (RHO(from_x, \x) & 1)
.endm

.macro apply_effect x, y, half
    find_source \x, \y, \half
    find_pending on_word, from_x, \x, from_half
    .set relative, on_word - TURN(EFFECT_PENDING(from_x), from_half)
    .irp column, 0, 1, 2, 3, 4
    .irp side, 0, 1
    .if (\column == from_x) && (\side == from_half)
    .if \column == 2
    turned  eor, b\x, d_\side, b\x, relative
    .elseif \y + \half == 0
    turned  eor, b\x, sum\column, b\x, relative
    .else
    vmov    t, effect_\column\side
    turned  eor, b\x, t, b\x, relative
    .endif
    .endif
    .endr
    .endr
.endm

/* out = b[x] ^ (~b[next] & b[after]), keeping what is pending on b[x]. */
.macro chi out, x, next, after, y, half
    find_pending on_word, \x, \y, \half
    find_pending on_next, \next, \y, \half
    find_pending on_after, \after, \y, \half
    turned  bic, t, b\after, b\next, (on_next - on_after)
    turned  eor, \out, b\x, t, (on_after - on_word)
.endm

/* One word of a row. The last is stored after the next row's loads, whose stall it fills. */
.macro finish_word round, x, next, after, y, half, iota
    find_slot (\round + 1), \x, \y, \half
    .if \y == 0
    chi     sum\x, \x, \next, \after, \y, \half
    .if \x == 0
    vmov    t, \iota
    eor.w   sum0, sum0, t
    .endif
    .else
    chi     t, \x, \next, \after, \y, \half
    add_to_parity \x, \y, \half, t
    .endif
    .if \x == 4
    .set unstored_slot, slot
    .elseif \y == 0
    str.w   sum\x, [state, #slot]
    .else
    str.w   t, [state, #slot]
    .endif
.endm

.macro row round, y, half, unstored, iota
    .irp x, 0, 1, 2, 3, 4
    find_source \x, \y, \half
    find_slot \round, from_x, \x, from_half
    ldr.w   b\x, [state, #slot]
    .endr
    .ifnb \unstored
    str.w   \unstored, [state, #unstored_slot]
    .endif
    .irp x, 0, 1, 2, 3, 4
    apply_effect \x, \y, \half
    .endr
    finish_word \round, 0, 1, 2, \y, \half, \iota
    finish_word \round, 1, 2, 3, \y, \half
    finish_word \round, 2, 3, 4, \y, \half
    finish_word \round, 3, 4, 0, \y, \half
    finish_word \round, 4, 0, 1, \y, \half
.endm

.macro five_rows round, half, unstored, iota
    row     \round, 0, \half, \unstored, \iota
    row     \round, 1, \half, sum4
    row     \round, 2, \half, t
    row     \round, 3, \half, t
    row     \round, 4, \half, t
.endm

.macro keccak_round round, even_iota, odd_iota
    theta
    five_rows \round, 0, , \even_iota
    park_even_parities
    five_rows \round, 1, t, \odd_iota
    str.w   t, [state, #unstored_slot]
.endm

function hs_keccak_permute
    push.w  {r4-r11, lr}
    vpush   {s16-s28}                   @ so that restoring them erases what they held
    sum_columns 0
    park_even_parities
    sum_columns 1
    constant b0, iota
1:  vldm    b0!, {s0-s7}
    vmov    next_constants, b0
    keccak_round 0, s0, s1
    keccak_round 1, s2, s3
    keccak_round 2, s4, s5
    keccak_round 3, s6, s7
    vmov    b0, next_constants
    constant b1, iota_end
    cmp.w   b0, b1
    bne.w   1b
    vpop    {s16-s28}
    pop.w   {r4-r11, pc}
end_function hs_keccak_permute

/* The two routines below take r0 = state, r1 = bytes, r2 = lanes. */
even      .req r3
odd       .req r4
even_turn .req r5
odd_turn  .req r6
turns     .req r7

.macro for_each_lane step
    cmp.w   r2, #0
    beq     2f
    push    {r4-r7, lr}
    constant turns, pending_turns
1:  ldrb.w  odd_turn, [turns, #1]
    ldrb.w  even_turn, [turns], #2
    \step
    subs.w  r2, r2, #1
    bne.w   1b
    pop     {r4-r7, pc}
2:  bx      lr
.endm

.macro swap_halfwords low, high
    pkhtb   t, \high, \low, asr #16
    pkhbt   \low, \low, \high, lsl #16
    mov.w   \high, t
.endm

.macro absorb_lane
    ldr.w   odd, [r1, #4]
    ldr.w   even, [r1], #8
    swap_halfwords even, odd
    swap_bits even, odd, t, 8, 0x00ff00ff
    swap_bits even, odd, t, 4, 0x0f0f0f0f
    swap_bits even, odd, t, 2, 0x33333333
    swap_bits even, odd, t, 1, 0x55555555
    ror.w   even, even, even_turn
    ror.w   odd, odd, odd_turn
    ldrd    even_turn, odd_turn, [state]
    eor.w   even, even, even_turn
    eor.w   odd, odd, odd_turn
    str.w   odd, [state, #4]
    str.w   even, [state], #8
.endm

.macro squeeze_lane
    ldr.w   odd, [state, #4]
    ldr.w   even, [state], #8
    rsb.w   even_turn, even_turn, #32
    rsb.w   odd_turn, odd_turn, #32
    ror.w   even, even, even_turn
    ror.w   odd, odd, odd_turn
    bits_to_bytes even, odd, t
    swap_bits even, odd, t, 8, 0x00ff00ff
    swap_halfwords even, odd
    str.w   odd, [r1, #4]
    str.w   even, [r1], #8
.endm

function hs_keccak_xor_lanes
    for_each_lane absorb_lane
end_function hs_keccak_xor_lanes

function hs_keccak_read_lanes
    for_each_lane squeeze_lane
end_function hs_keccak_read_lanes

    .section .rodata.keccak, "a"
#include "m4_iota.inc"
iota_end:

pending_turns:
    .irp y, 0, 1, 2, 3, 4
    .irp x, 0, 1, 2, 3, 4
    .irp half, 0, 1
    find_pending on_word, \x, \y, \half
    .byte   on_word
    .endr
    .endr
    .endr
