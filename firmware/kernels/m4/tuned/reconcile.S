/* HelpRec and Rec. The schemes' integers count steps of 1 / 8q of a turn. */
#include "groups.inc"

/* ---- hs_help_rec: s0 = hint, s1 = bits, s2 = v, s3 = dither ---- */

dither .req r12                         @ gives way to the key's bits, from the top
gap    .req lr

/* Both are immediates. A dither bit adds four steps. Ties round up. */
#define DITHER    ((4 * STEP + 512) / 1024 * 1024)
#define PAST_TIES 4096

    require (FRACTION_ERROR + 512 < PAST_TIES), "a tie could round down"
    require (4 * (FRACTION_ERROR + 512 + PAST_TIES) < STEP), "a gap could be misjudged"

/* A gap is an even number of steps, so the threshold is an odd one: 2q - 1, or q. */
.macro help_rec_setup d
    ldr.w   t, [sp, #36]
    vmov    s3, t
    constant threshold, ((\d << 28) - (\d / 4) * STEP)
.endm

.macro dither_member j
    mla     m\j, m\j, reciprocal, t
.endm

.macro add_gap j
    sbfx    t, m\j, #0, #30
    eor.w   t, t, t, asr #31
    .if \j == 0
    sub.w   gap, t, threshold
    .else
    add.w   gap, gap, t
    .endif
.endm

/* The hint is z - z_last, and for the last member h + 2 z_last, whose low bit is inverted here.
 * `gap` holds what to add to a member, in eighths. */
.macro put_hint j, last, group
    .if \j == \last
    bfi     field\j, gap, #2 * \group, #2
    .else
    add.w   m\j, m\j, gap, lsl #29
    lsr.w   m\j, m\j, #30
    bfi     field\j, m\j, #2 * \group, #2
    .endif
.endm

/* A member's z is its top two bits. Where h = 0, an eighth is added first, to round to nearest.
 *
 * Bob need not run Rec. The hinted point is within about a quarter turn of his own, summed over
 * the members, except that z_last >= 2 puts it half a turn off in each. So that is his bit 0. */
.macro help_rec_group d, last, group
    for_members \d, load_member, \d, \group
    sbfx    t, dither, #0, #1
    and.w   t, t, #DITHER
    add.w   t, t, #PAST_TIES
    for_members \d, dither_member
    for_members \d, add_gap
    lsr.w   gap, gap, #31               @ 1 - h
    add.w   t, m\last, gap, lsl #29
    lsr.w   t, t, #30                   @ z_last
    sub.w   gap, gap, t, lsl #1
    for_members \d, put_hint, \last, \group
    lsrs.w  t, t, #2
    rrx     dither, dither
.endm

.macro store_hint j
    str.w   field\j, [t, #4 * RUNS * \j]
.endm

.macro help_rec_groups d, last
    find_part s3, 2
    ldrh.w  dither, [t]
    .set group, 0
    .rept RUN
    help_rec_group \d, \last, group
    .set group, group + 1
    .endr
    find_part s0, 4
    eor.w   field\last, field\last, #0x55555555
    for_members \d, store_hint
    find_part s1, 2
    mvn.w   dither, dither, lsr #16
    strh.w  dither, [t]
.endm

/* ---- hs_rec: s0 = bits, s1 = v, s2 = hint ---- */

eighths      .req r12
eighths_mask .req lr

    require (4 * FRACTION_ERROR + 16 < STEP / 2), "a norm could be misjudged"

/* Half a step short of d quarter turns. Fractions are negated, so that hints are added. */
.macro rec_setup d
    constant threshold, ((\d << 28) - STEP / 8)
    rsb     reciprocal, reciprocal, #0
    mov.w   eighths_mask, #3 << 29
.endm

.macro load_hint j
    ldr.w   field\j, [t, #4 * RUNS * \j]
.endm

.macro subtract_from_hint j, last, group
    mla     m\j, m\j, reciprocal, eighths
    .if \j != \last
    .if \group
    lsr.w   field\j, field\j, #2
    .endif
    add.w   m\j, m\j, field\j, lsl #30
    .endif
.endm

/* The last hints give way to the key's bits, from the top, so they move down one bit a group. */
.macro rec_groups d, last
    find_part s2, 4
    for_members \d, load_hint
    .set group, 0
    .rept RUN
    for_members \d, load_member, \d, group
    and.w   eighths, eighths_mask, field\last, ror #group + 3
    for_members \d, subtract_from_hint, \last, group
    sum_distances \d
    collect_sign field\last
    .set group, group + 1
    .endr
    find_part s0, 2
    lsr.w   field\last, field\last, #16
    strh.w  field\last, [t]
.endm

    over_groups HS_IN_SET(help_rec_1024), 4, 3, s2, help_rec_setup, help_rec_groups
    over_groups HS_IN_SET(help_rec_512), 2, 1, s2, help_rec_setup, help_rec_groups
    over_groups HS_IN_SET(rec_1024), 4, 3, s1, rec_setup, rec_groups
    over_groups HS_IN_SET(rec_512), 2, 1, s1, rec_setup, rec_groups
    function_of_size hs_help_rec, HS_IN_SET(help_rec_1024), HS_IN_SET(help_rec_512)
    function_of_size hs_rec, HS_IN_SET(rec_1024), HS_IN_SET(rec_512)
