/* Polynomials to and from the wire. Sixteen fields of 14 bits fill seven words. */
#include "plantard.inc"

    .equ    WIDTH, 14

@ A SUM is already in [0, q).
@ r0  the end     r1  words out     r2  entries in     r3, r4  an entry     r5  the word being filled
function hs_pack
    push    {r4, r5, lr}
    load_n  r0, r0
    lsls    r0, #1
    adds    r0, r1
    movs    r2, r1
1:  .set    field, 0
    .rept 32
        .set    shift, field * WIDTH % 32
        .if shift == 0
            ldrh    r5, [r2, #2 * field]
        .else
            ldrh    r3, [r2, #2 * field]
            lsls    r4, r3, #shift
            orrs    r5, r4
        .endif
        .if shift + WIDTH >= 32
            stm     r1!, {r5}
        .endif
        .if shift + WIDTH > 32
            lsrs    r5, r3, #32 - shift
        .endif
        .set    field, field + 1
    .endr
    adds    r2, #2 * 32
    cmp     r2, r0
    branch_unless eq, 1b
    pop     {r4, r5, pc}
end_function hs_pack

@ r0 = field number `field` of those at r2. r4 keeps the word that the next lower field ends in.
.macro unpack_field
    .set    word, field * WIDTH / 32
    .set    shift, field * WIDTH % 32
    .if shift + WIDTH > 32
        lsls    r5, r4, #64 - shift - WIDTH
        lsrs    r5, #32 - WIDTH
        ldr     r4, [r2, #4 * word]
        lsrs    r0, r4, #shift
        orrs    r0, r5
    .elseif shift + WIDTH == 32
        ldr     r4, [r2, #4 * word]
        lsrs    r0, r4, #shift
    .else
        lsls    r0, r4, #32 - shift - WIDTH
        lsrs    r0, #32 - WIDTH
    .endif
.endm

@ Backwards, so that a product written over `packed` never reaches an unread field. The reduction
@ cancels the SPECTRUM's factor.
@ r1  product     r2  packed     r3  secret     r6  1 / q     r7  q     r12  the first product
function hs_multiply_packed
    push    {r4-r7, lr}
    mov     r12, r1
    load_n  r0, r0
    lsls    r4, r0, #1
    adds    r1, r4
    adds    r3, r4
    lsrs    r0, #2
    subs    r4, r0                      @ 2n - n / 4 bytes of fields
    adds    r2, r4
    ldr     r6, =Q_INVERSE
    ldr     q, =Q
1:  subs    r1, #2 * 32
    subs    r2, #4 * WIDTH
    subs    r3, #2 * 32
    .set    field, 32
    .rept 32
        .set    field, field - 1
        unpack_field
        ldrh    r5, [r3, #2 * field]
        muls    r0, r5
        reduce_product r0, r6
        strh    r0, [r1, #2 * field]
    .endr
    cmp     r1, r12
    branch_unless eq, 1b
    pop     {r4-r7, pc}
end_function hs_multiply_packed
