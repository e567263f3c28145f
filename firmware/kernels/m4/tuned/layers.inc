/* Up to three layers of Cooley-Tukey butterflies, on eight words in registers.
 *
 * The first layer pairs x0 with x1, the second x0 with x2, and the third x0 with x4. They take
 * one, two and four twiddles. `twiddle` names a macro that puts the next in w_low and w_high,
 * which may be one register. Words that the next layer only adds to stay lifted.
 *
 * The including file names w_low and w_high, among r8, r9 and lr. */
#include "plantard.inc"

x0       .req r0
x1       .req r1
x2       .req r2
x3       .req r3
x4       .req r4
x5       .req r5
x6       .req r6
x7       .req r7
t        .req r10
q        .req r11
rounding .req r12

.macro check_words
    find_stored_bound x0, x1, x2, x3, x4, x5, x6, x7
.endm

/* Word k lies `stride` k bytes after the base. */
.macro load_words base, stride, bound, words:vararg
    .set at, 0
    .irp x, \words
    ldr.w   \x, [\base, #at]
    .set at, at + \stride
    .endr
    holds   \bound, 0, \words
.endm

/* Also moves the base on by `step`. */
.macro store_words base, stride, step, first, others:vararg
    check_words
    .set at, 0
    .irp x, \others
    .set at, at + \stride
    str.w   \x, [\base, #at]
    .endr
    .if \step < 256
    str.w   \first, [\base], #\step
    .else
    str.w   \first, [\base]
    add.w   \base, \base, #\step
    .endif
.endm

/* A coefficient's size matters only while it is added to. So of eight words, only x0 and x4 can
 * need reducing, and x4 only if two layers could overflow it. `one` holds the factor 1. */
.macro reduce_for_three_layers one
    multiply x0, x0, t, \one, \one, LIFTED
    .if bound_x4 + 2 * product_bound > LANE_MAX
    multiply x4, x4, t, \one, \one, LIFTED
    .endif
.endm

/* `second_twiddle` serves the pairs that are multiplied in the second layer. */
.macro first_layer twiddle, second_twiddle
    \twiddle
    lifted_butterfly x0, x1, t, w_low, w_high
    lifted_butterfly x4, x5, t, w_low, w_high
    \second_twiddle
    lifted_butterfly x2, x3, t, w_low, w_high
    lifted_butterfly x6, x7, t, w_low, w_high
.endm

/* `leading` is lifted_butterfly if a third layer follows, and otherwise butterfly. */
.macro second_layer twiddle, leading=lifted_butterfly
    \twiddle
    \leading x0, x2, t, w_low, w_high
    butterfly x4, x6, t, w_low, w_high
    \twiddle
    \leading x1, x3, t, w_low, w_high
    butterfly x5, x7, t, w_low, w_high
.endm

.macro third_layer twiddle, temp=t
    \twiddle
    butterfly x0, x4, \temp, w_low, w_high
    \twiddle
    butterfly x1, x5, \temp, w_low, w_high
    \twiddle
    butterfly x2, x6, \temp, w_low, w_high
    \twiddle
    butterfly x3, x7, \temp, w_low, w_high
.endm

.macro three_layers twiddle
    first_layer \twiddle
    second_layer \twiddle
    third_layer \twiddle
.endm

/* Constants that a whole loop shares wait in the FPU's registers, from s0 up, a cycle away.
 * Set the symbol `parked` to 0 at the top of the loop. */
.macro unpark registers:vararg
    .irp x, \registers
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17
    .if \i == parked
    vmov    \x, s\i
    .endif
    .endr
    .set parked, parked + 1
    .endr
.endm

/* Branches back while the pointer is below the end, which is in the FPU. Overwrites w_low. */
.macro repeat_until pointer, end, label
    vmov    w_low, \end
    cmp.w   \pointer, w_low
    blo.w   \label
.endm
