/* Hiding key bits in a polynomial that is compressed to three bits a coefficient, and finding them.
 *
 * The fields of one key byte are three bytes for each member, and those lie 96 bytes apart. */
#include "groups.inc"

    .equ    MEMBER_BYTES, 96

@ r1 = the address of the first member's fields for key byte r0.
.macro find_fields argument
    ldr     r1, [sp, #\argument]
    adds    r1, r0
    adds    r1, r0
    adds    r1, r0
.endm

@ Runs \step on member \j's register of fields, with any further arguments.
.macro with_fields j, step, arguments:vararg
    .if \j == 0
        \step   r2, \j, \arguments
    .elseif \j == 1
        \step   r4, \j, \arguments
    .elseif \j == 2
        \step   r8, \j, \arguments
    .else
        \step   r9, \j, \arguments
    .endif
.endm

@ ---- Conceal ----
@ r2, r4, r8, r9  fields     r3  what is added to each member     r5  the fraction of a 1 bit
@ r10  the key byte          r12  the fraction that rounds

.macro load_key_byte
    ldr     r1, [sp, #ARGUMENT_3]
    ldrb    r1, [r1, r0]
    mov     r10, r1
.endm

.macro compress fields, j, bit
    load_member r0, \j
    muls    r0, unit
    adds    r0, r3
    lsrs    r0, #29
    .if \bit == 0
        mov     \fields, r0
    .else
        lsls    r0, #3 * \bit
        add     \fields, r0
    .endif
.endm

.macro conceal_group bit
    mov     r3, r10
    lsls    r3, #31 - \bit
    asrs    r3, #31
    ands    r3, r5
    add     r3, r12
    for_each_member with_fields, compress, \bit
.endm

.macro store_three_bytes fields, j, unused
    mov     r3, \fields
    strb    r3, [r1]
    lsrs    r3, #8
    strb    r3, [r1, #1]
    lsrs    r3, #8
    strb    r3, [r1, #2]
    adds    r1, #MEMBER_BYTES
.endm

.macro store_fields
    find_fields ARGUMENT_1
    for_each_member with_fields, store_three_bytes
.endm

.macro conceal
    ldr     r5, =Q / 2 * UNIT
    load_constant r12, COMPRESS_ROUNDING, r0
    for_each_key_byte ARGUMENT_2, load_key_byte, conceal_group, store_fields
.endm

    group_kernel hs_conceal, conceal

@ ---- Reveal ----
@ r2, r4, r8, r9  fields     r5  q div 8     r10  the fraction of a 1 bit, negated

.macro load_three_bytes fields, j, unused
    ldrb    r3, [r1, #2]
    .irp byte, 1, 0
        ldrb    r0, [r1, #\byte]
        lsls    r3, #8
        orrs    r3, r0
    .endr
    mov     \fields, r3
    adds    r1, #MEMBER_BYTES
.endm

.macro load_fields
    find_fields ARGUMENT_3
    for_each_member with_fields, load_three_bytes
.endm

@ Adds the distance from v - Decompress(t) to q div 2. Read as a signed number, t decompresses to
@ t (q div 8) mod q.
.macro reveal_member fields, j, bit
    .if \j < 2
        lsls    r1, \fields, #29 - 3 * \bit
    .else
        mov     r1, \fields
        lsls    r1, #29 - 3 * \bit
    .endif
    asrs    r1, #29
    muls    r1, r5
    load_member r0, \j
    subs    r0, r1
    muls    r0, unit
    add     r0, r10
    add_distance \j, r0, r1
.endm

.macro reveal_group bit
    for_each_member with_fields, reveal_member, \bit
    decide  \bit
.endm

.macro reveal
    ldr     r5, =Q / 8
    load_constant r10, -(Q / 2) * UNIT, r0
    .if d == 4
        load_constant r12, REVEAL_THRESHOLD_4, r0
    .else
        load_constant r12, REVEAL_THRESHOLD_2, r0
    .endif
    for_each_key_byte ARGUMENT_2, load_fields, reveal_group, store_decisions
.endm

    group_kernel hs_reveal, reveal
