/* Encoding with compression, and decoding. A run's 16 fields of 3 bits fill 6 bytes. */
#include "groups.inc"

#define RUN_BYTES 6
#define PART(j)   (RUN_BYTES * RUNS * (j))

/* 6144 / q of a turn, which is half a turn less four steps. */
#define HALF_Q_TURN (0x80000000 - 4 * STEP)

/* ---- hs_conceal: s0 = compressed, s1 = v, s2 = bits ---- */

message  .req r11
encoding .req r12
rounding .req lr

    require (FRACTION_ERROR + 16 < STEP / 2), "a coefficient could round the wrong way"

/* Compress adds 6144 steps. Half a step more, which makes a sixteenth of a turn, clears ties. */
.macro conceal_setup d
    constant encoding, HALF_Q_TURN
    mov.w   rounding, #1 << 28
.endm

.macro compress j, place
    mla     m\j, m\j, reciprocal, t
    lsr.w   m\j, m\j, #29
    bfi     field\j, m\j, #\place, #3
.endm

.macro store_halfword j, at
    strh.w  field\j, [t, #PART(\j) + \at]
    .if \at < RUN_BYTES - 2
    lsr.w   field\j, field\j, #16
    .endif
.endm

.macro conceal_groups d, last
    find_part s2, 2
    ldrh.w  message, [t]
    .set group, 0
    .set place, 0
    .rept RUN
    for_members \d, load_member, \d, group
    ubfx    t, message, #group, #1
    mla     t, t, encoding, rounding
    for_members \d, compress, place
    .set group, group + 1
    .set place, place + 3
    .if group == RUN / 2
    find_part s0, RUN_BYTES
    for_members \d, store_halfword, 0
    .set place, place - 16
    .endif
    .endr
    find_part s0, RUN_BYTES
    for_members \d, store_halfword, 2
    for_members \d, store_halfword, 4
.endm

/* ---- hs_reveal: s0 = bits, s1 = v, s2 = compressed ---- */

eighth_of_q .req r12
found       .req lr

    require (4 * FRACTION_ERROR + 16 < 4 * STEP), "a distance could be misjudged"

/* Half of 1 / q short of q, or of 6144. */
.macro reveal_setup d
    constant threshold, ((\d << 28) - STEP * (4 / \d))
    mov.w   eighth_of_q, #Q / 8
.endm

/* Eight fields lie at the bottom of the first word, or at the top of the last. */
.macro load_fields j, at
    ldr.w   field\j, [t, #PART(\j) + \at]
.endm

.macro invert_top_bits j
    eor.w   field\j, field\j, m0
.endm

/* Decompress(f) + 6144 is 1536 (f ^ 4) mod q. */
.macro subtract_decompressed j, place
    ubfx    t, field\j, #\place, #3
    mls     m\j, t, eighth_of_q, m\j
    mul     m\j, m\j, reciprocal
.endm

.macro reveal_eight d, at, first_group
    find_part s2, RUN_BYTES
    constant m0, (044444444 << (4 * \at))
    for_members \d, load_fields, \at
    for_members \d, invert_top_bits
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    for_members \d, load_member, \d, (\first_group + \i)
    for_members \d, subtract_decompressed, (4 * \at + 3 * \i)
    sum_distances \d
    collect_sign found
    .endr
.endm

.macro reveal_groups d, last
    reveal_eight \d, 0, 0
    reveal_eight \d, 2, 8
    find_part s0, 2
    lsr.w   found, found, #16
    strh.w  found, [t]
.endm

    over_groups HS_IN_SET(conceal_1024), 4, 3, s1, conceal_setup, conceal_groups
    over_groups HS_IN_SET(conceal_512), 2, 1, s1, conceal_setup, conceal_groups
    over_groups HS_IN_SET(reveal_1024), 4, 3, s1, reveal_setup, reveal_groups
    over_groups HS_IN_SET(reveal_512), 2, 1, s1, reveal_setup, reveal_groups
    function_of_size hs_conceal, HS_IN_SET(conceal_1024), HS_IN_SET(conceal_512)
    function_of_size hs_reveal, HS_IN_SET(reveal_1024), HS_IN_SET(reveal_512)
