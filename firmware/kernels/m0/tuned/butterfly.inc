/* Two layers of Cooley-Tukey butterflies on four words, each of two adjacent entries (its lanes).
 *
 * An entry is stored as a positive number near 3q. A butterfly adds and subtracts a centred
 * product, so both of its results keep that offset. This is what lets `multiply` skip rounding,
 * and lets one ADDS serve two lanes with no carry between them. */
#include "plantard.inc"

@ r0-r4  entries and twiddles     r5  the first word     r6  see below     r7  q
poly .req r5

.macro split low, pair
    uxth    \low, \pair
    lsrs    \pair, #16
.endm

@ Lanes may be negative here: the borrow cancels once the pair is added to positive lanes.
.macro join pair, low, high
    lsls    \high, #16
    adds    \pair, \low, \high
.endm

@ (\a, \b) -> (\a + \b, \difference = \a - \b)
.macro add_subtract a, b, difference
    subs    \difference, \a, \b
    adds    \a, \b
.endm

@ ---- Where twiddles come from ----
@ Twiddles 0 and 1 are the first layer's, for the low and the high lane. 2 and 3 go with the second
@ layer's sums, and 4 and 5 with its differences. Each odd one goes to the register of the one
@ before it.

@ r6 walks through a table.
.macro streamed into, number
    ldm     r6!, {\into}
.endm

@ All six are in r8-r12 and lr.
.macro held into, number
    .set    candidate, 0
    .irp register, r8, r9, r10, r11, r12, lr
        .if candidate == \number
            mov     \into, \register
        .endif
        .set    candidate, candidate + 1
    .endr
.endm

@ The lanes have the same three, in r8-r10.
.macro shared into, number
    .if \number % 2 == 0
        held    \into, (\number/2)
    .endif
.endm

@ ---- How the four words, in slots 0 to 3, are reached ----
@ Each of these sets `at` to the slot's offset from `poly`. A butterfly starts from slot 3.

@ They lie `stride` bytes apart from `poly` + `origin`, all within reach of an offset.
.macro near slot
    .set    at, origin + \slot * stride
.endm

@ They lie `stride` bytes apart, and `poly` moves to each.
.macro stepping slot
    .if \slot > cursor
        adds    poly, #(\slot - cursor) * stride
    .elseif \slot < cursor
        subs    poly, #(cursor - \slot) * stride
    .endif
    .set    at, origin
    .set    cursor, \slot
.endm

@ The same for any distance: r8 moves one slot up, and r9 two slots down.
.macro leaping slot
    .if \slot == cursor + 1
        add     poly, r8
    .elseif \slot == cursor - 2
        add     poly, r9
    .elseif \slot != cursor
        .error  "no register holds this distance"
    .endif
    .set    at, origin
    .set    cursor, \slot
.endm

@ The first layer pairs x0 with x1 and x2 with x3; the second, x0 with x2 and x1 with x3.
@ x0 is in slot 0, x1 in \x1_slot (1 or 2), x2 in the other of those, and x3 in slot 3.
@ Results are within q + 1 of x0, after `recentre`, if that is asked for with its arguments.
.macro two_layers twiddle, reach, x1_slot, recentre=0, quotients, centre
    .set    cursor, 3
    \reach  3
    ldr     r1, [poly, #at]
    \reach  \x1_slot
    ldr     r4, [poly, #at]
    split   r0, r1
    split   r3, r4
    \twiddle r2, 0
    multiply r0, r2
    multiply r3, r2
    \twiddle r2, 1
    multiply r1, r2                     @ r0, r1 = w x3
    multiply r4, r2
    .ifc \twiddle, streamed
        join    r3, r3, r4
        mov     lr, r3
    .else
        join    r6, r3, r4              @ r6 or lr = w x1
    .endif

    \reach  (3-\x1_slot)
    ldr     r4, [poly, #at]
    split   r2, r4
    add_subtract r2, r0, r3
    add_subtract r4, r1, r0
    \twiddle r1, 2
    multiply r2, r1
    \twiddle r1, 3
    multiply r4, r1
    join    r2, r2, r4                  @ r2 = w' (x2 + w x3)
    .ifc \twiddle, streamed
        ldm     r6!, {r1, r4}
        multiply r3, r1
        multiply r0, r4
    .else
        \twiddle r1, 4
        multiply r3, r1
        \twiddle r1, 5
        multiply r0, r1
    .endif
    join    r3, r3, r0                  @ r3 = w" (x2 - w x3)

    \reach  0
    ldr     r0, [poly, #at]
    .if \recentre
        recentre r0, r1, r4, \quotients, \centre
    .endif
    .ifc \twiddle, streamed
        mov     r4, lr
        add_subtract r0, r4, r1
    .else
        add_subtract r0, r6, r1
    .endif
    add_subtract r0, r2, r4             @ the new x0 and x2
    add_subtract r1, r3, r2             @ the new x1 and x3
    str     r0, [poly, #at]
    .irp slot, 1, 2
        \reach  \slot
        .if \slot == \x1_slot
            str     r1, [poly, #at]
        .else
            str     r4, [poly, #at]
        .endif
    .endr
    \reach  3
    .ifc \reach, leaping
        stm     poly!, {r2}
    .else
        str     r2, [poly, #at]
    .endif
.endm

@ ---- The frame of a transform ----

    .equ    POLY, 0
    .equ    POLY_END, 4
    .equ    TWIDDLES, 8                 @ the next ones that no register points to
    .equ    LIMIT, 12                   @ where an inner loop stops
    .equ    FRAME_BYTES, 16

@ r0  context     r1  polynomial. Leaves `poly` at its start, and the size's table in r6.
.macro open_transform table_1024, table_512
    save_registers
    load_n  r2, r0
    ldr     r6, =\table_1024
    lsrs    r3, r2, #10
    bne     1f
    ldr     r6, =\table_512
1:  lsls    r2, #1
    adds    r2, r1
    push    {r1, r2, r6, r7}
    movs    poly, r1
    ldr     q, =Q
.endm

.macro close_transform
    add     sp, #FRAME_BYTES
    restore_and_return
.endm

@ Sets Z if n is 512. Leaves `poly` at the start, and 2n in r1. Clobbers r0.
.macro rewind
    ldr     poly, [sp, #POLY]
    ldr     r1, [sp, #POLY_END]
    subs    r1, poly
    lsrs    r0, r1, #11
.endm

@ Goes back to \label while `poly` is below the address in \slot of the frame. Clobbers r0.
.macro repeat_below slot, label
    ldr     r0, [sp, #\slot]
    cmp     poly, r0
    branch_unless hs, \label
.endm

@ Puts the literal pool here, where nearby code can reach it.
.macro pool
    b       .Lpast\@
    .ltorg
.Lpast\@:
.endm
