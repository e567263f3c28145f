/* HelpRec and Rec. L is the last member of a group, D - 1.
 *
 * The hints of one key byte are a halfword for each member, and those lie 64 bytes apart. */
#include "groups.inc"

    .equ    MEMBER_BYTES, 64

@ r1 = the address of the first member's hints for key byte r0.
.macro find_hints argument
    ldr     r1, [sp, #\argument]
    adds    r1, r0
    adds    r1, r0
.endm

@ ---- Rec ----
@ r2  r_L / 8     r4  hints of members 0 and 1     r5  those of 2 and 3

.macro load_hint_pair pair
    ldrh    \pair, [r1]
    adds    r1, #MEMBER_BYTES
    ldrh    r2, [r1]
    lsls    r2, #16
    orrs    \pair, r2
.endm

.macro load_hints
    find_hints ARGUMENT_3
    load_hint_pair r4
    .if d == 4
        adds    r1, #MEMBER_BYTES
        load_hint_pair r5
    .endif
.endm

@ \into = r_j / 4, as a fraction.
.macro hint_quarters into, j, bit
    .set    position, 16 * (\j % 2) + 2 * \bit
    .if position && \j < 2
        lsrs    \into, r4, #position
        lsls    \into, #30
    .elseif position
        lsrs    \into, r5, #position
        lsls    \into, #30
    .elseif \j < 2
        lsls    \into, r4, #30
    .else
        lsls    \into, r5, #30
    .endif
.endm

@ Adds the distance from v_j / q - (2 r_j + r_L) / 8, or v_L / q - r_L / 8, to an integer.
.macro rec_member j, bit
    load_member r0, \j
    muls    r0, unit
    subs    r0, r2
    .if \j < d - 1
        hint_quarters r1, \j, \bit
        subs    r0, r1
    .endif
    add_distance \j, r0, r1
.endm

.macro rec_group bit
    hint_quarters r2, (d-1), \bit
    lsrs    r2, #1
    for_each_member rec_member, \bit
    decide  \bit
.endm

.macro rec
    load_constant r12, REC_THRESHOLD, r0
    for_each_key_byte ARGUMENT_2, load_hints, rec_group, store_decisions
.endm

    group_kernel hs_rec, rec

@ ---- HelpRec ----
@ r2  UNIT / 2, rounded up      r5  what is added to each member     r8   hints of members 0 and 1
@ r4  temporary                 r10 the dither byte                  r9   those of 2 and 3
@
@ With x = (v + dither / 2) / q, the top two bits of x, or of x + 1/8, are the coordinate z.

.macro start_hints
    ldr     r1, [sp, #ARGUMENT_4]
    ldrb    r1, [r1, r0]
    mov     r10, r1
    movs    r1, #0
    mov     r8, r1
    mov     r9, r1
    mov     lr, r1
.endm

@ r0 = the fraction of member \j, plus r5.
.macro shifted_member j
    load_member r0, \j
    muls    r0, unit
    adds    r0, r5
.endm

@ Adds the distance from 4x to an integer, and leaves x in r0.
.macro measure_member j, bit
    shifted_member \j
    lsls    r1, r0, #2
    add_distance \j, r1, r4
.endm

@ The top two bits of r0 are hint \j.
.macro put_hint j, bit
    .set    position, 16 * (\j % 2) + 2 * \bit
    lsrs    r0, #30
    .if position
        lsls    r0, #position
    .endif
    .if \j < 2
        add     r8, r0
    .else
        add     r9, r0
    .endif
.endm

@ r_j = z_j - z_L
.macro hint_member j, bit
    .if \j < d - 1
        shifted_member \j
        put_hint \j, \bit
    .endif
.endm

@ Rec needs no second look at v. The hinted point is the nearest one less bit 1 of z_L times
@ (1/2, ..., 1/2), so the key bit is the complement of that bit.
.macro help_rec_group bit
    mov     r5, r10
    lsls    r5, #31 - \bit
    asrs    r5, #31
    ands    r5, r2
    for_each_member measure_member, \bit
    compare_distance
    lsls    r3, #31                     @ 1/2 if the integer point is nearest, that is, if h = 0
    lsrs    r1, r3, #2                  @ and then z rounds to nearest
    adds    r5, r1
    adds    r0, r1
    lsrs    r0, #30                     @ z_L

    lsrs    r1, r0, #1
    lsls    r1, #\bit
    add     lr, r1
    lsls    r1, r0, #30
    subs    r5, r1
    mvns    r3, r3
    lsrs    r3, #1
    lsls    r0, #31
    orrs    r0, r3                      @ r_L = 2 z_L + h
    put_hint (d-1), \bit
    for_each_member hint_member, \bit
.endm

.macro store_hint_pair pair
    mov     r3, \pair
    strh    r3, [r1]
    adds    r1, #MEMBER_BYTES
    lsrs    r3, #16
    strh    r3, [r1]
.endm

.macro store_hints
    find_hints ARGUMENT_1
    store_hint_pair r8
    .if d == 4
        adds    r1, #MEMBER_BYTES
        store_hint_pair r9
    .endif
    mov     r3, lr
    mvns    r3, r3
    ldr     r1, [sp, #ARGUMENT_2]
    strb    r3, [r1, r0]
.endm

.macro help_rec
    load_constant r12, HELP_REC_THRESHOLD, r0
    ldr     r2, =(UNIT + 1) / 2
    for_each_key_byte ARGUMENT_3, start_hints, help_rec_group, store_hints
.endm

    group_kernel hs_help_rec, help_rec
