/* Walking the 256 groups of D coefficients that each carry a key bit, for reconcile.S and encode.S.
 *
 * COEFFICIENTS lie in [0, 2q + 24) and in bit-reversed order. Each is multiplied by UNIT, which is
 * 2^32 / q rounded up. That makes it a fraction of a turn: reduction mod q is the wrap of a word,
 * division by q is a shift, and the distance to a multiple of q is an absolute value. The rounding
 * error is too small to cross any threshold. */
#include "thumb.inc"

@ r0, r1  temporaries     r3  a sum of distances     r6  UNIT     r7  the group
@ r11  reversed_six_bits  r12  the threshold         lr  key bits
unit  .req r6
group .req r7

@ The frame: the kernel's arguments after the context, then the number of the key byte.
    .equ    ARGUMENT_1, 0
    .equ    ARGUMENT_2, 4
    .equ    ARGUMENT_3, 8
    .equ    KEY_BYTE, 12
    .equ    FRAME_BYTES, 16
    .equ    ARGUMENT_4, FRAME_BYTES + SAVED_BYTES

@ Defines a function that runs \body with D = 4 or D = 2 in `d`.
.macro group_kernel name, body
function \name
    save_registers
    movs    r4, #0
    push    {r1-r4}
    ldr     unit, =UNIT
    test_n  r0
    bne     .Lnewhope\@
    b       .Ljarjar\@
    .ltorg
.Lnewhope\@:
    .set    d, 4
    \body
.Ljarjar\@:
    .set    d, 2
    \body
end_function \name
.endm

@ For each key byte: \before, \each for its eight bits in some order, and \after. Then returns.
@ \before and \after find the byte's number in r0. \v is the frame slot of the coefficients.
.macro for_each_key_byte v, before, each, after
    ldr     r0, =reversed_six_bits
    mov     r11, r0
    movs    r0, #0
    b       .Lkey_byte\@
    .ltorg
.Lkey_byte\@:
    mov     r1, r11
    ldrb    r1, [r1, r0]                @ five bits, doubled
    lsls    r1, #d / 2
    ldr     group, [sp, #\v]
    adds    group, r1
    \before
    .set    origin, 0
    .irp bit, 0, 4, 2, 6, 1, 5, 3, 7
        \each   \bit
        .if \bit != 7                   @ the next is 64 D bytes on, which is more than ADDS takes
            adds    group, #64 * d - 4
            .set    origin, origin + 4
        .endif
    .endr
    ldr     r0, [sp, #KEY_BYTE]
    \after
    adds    r0, #1
    str     r0, [sp, #KEY_BYTE]
    cmp     r0, #32
    branch_unless eq, .Lkey_byte\@
    add     sp, #FRAME_BYTES
    restore_and_return
.endm

@ Runs \step for j = 0 to D - 1, with any further arguments.
.macro for_each_member step, arguments:vararg
    \step   0, \arguments
    \step   1, \arguments
    .if d == 4
        \step   2, \arguments
        \step   3, \arguments
    .endif
.endm

.macro load_member into, j
    .if d == 4 && (\j == 1 || \j == 2)
        ldrh    \into, [group, #origin + 2 * (3 - \j)]
    .else
        ldrh    \into, [group, #origin + 2 * \j]
    .endif
.endm

@ Adds |\fraction| to r3 as term \j. Four terms are halved, so that they fit. Clobbers both others.
.macro add_distance j, fraction, temporary
    .if \j == 0
        asrs    r3, \fraction, #31
        eors    r3, \fraction
    .else
        asrs    \temporary, \fraction, #31
        eors    \fraction, \temporary
        .if \j > 1
            lsrs    \fraction, #1
        .endif
        adds    r3, \fraction
        .if \j == 1 && d == 4
            lsrs    r3, #1
        .endif
    .endif
.endm

@ r3 = -1 if the sum of distances is below the threshold, and otherwise 0.
.macro compare_distance
    cmp     r3, r12
    sbcs    r3, r3
.endm

@ Key bit \bit is 1 if the sum of distances is below the threshold. lr gathers the byte, negated.
.macro decide bit
    compare_distance
    .if \bit == 0
        mov     lr, r3
    .else
        lsls    r3, #\bit
        add     lr, r3
    .endif
.endm

@ Stores the byte that `decide` gathered, through the first argument.
.macro store_decisions
    mov     r1, lr
    negs    r1, r1
    ldr     r2, [sp, #ARGUMENT_1]
    strb    r1, [r2, r0]
.endm
