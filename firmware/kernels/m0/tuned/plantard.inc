/* Arithmetic modulo q, after Plantard. docs/kernels-m0.md derives each range.
 *
 * A constant c is stored as W / q mod 2^32, for some W = -c 2^32 mod q. A wrapping product x W / q
 * is then close to the fraction (x c mod q) / q of 2^32, and scaling its top 18 bits by q gives
 * x c mod q. */
#include "thumb.inc"

q   .req r7                             @ holds Q wherever these macros are used

@ \x = \x c, in [-6145, 6144]. For a twiddle, W is in [3q, 4q). With \x in [5462, 87374], x W is
@ large enough to make up for the 14 dropped bits, so that the usual rounding step is not needed.
.macro multiply x, twiddle
    muls    \x, \twiddle
    asrs    \x, #14
    muls    \x, q
    asrs    \x, #18
.endm

@ The same, giving [0, q).
.macro multiply_canonical x, twiddle
    muls    \x, \twiddle
    lsrs    \x, #14
    muls    \x, q
    lsrs    \x, #18
.endm

@ From N / q mod 2^32, with |N| < 2^30, to -N / 2^32 mod q in [-6145, 6144].
.macro reduce_signed fraction
    asrs    \fraction, #14
    adds    \fraction, #8
    muls    \fraction, q
    asrs    \fraction, #18
.endm

@ From \x in [0, 2^32 - 2^14 q) to -\x / 2^32 mod q in [0, q). \q_inverse is 1 / q mod 2^32.
.macro reduce_product x, q_inverse
    muls    \x, \q_inverse
    lsrs    \x, #14
    adds    \x, #1
    muls    \x, q
    lsrs    \x, #18
.endm

    .equ    EACH_LANE, 0x10001
    .equ    LANE_QUOTIENTS, 3 * EACH_LANE
    .equ    LANE_CENTRE, 2 * Q * EACH_LANE

@ Each halfword x of \pair becomes x - q (x div 2^14) + 2q, which is within about q of 3q.
@ LANE_QUOTIENTS and LANE_CENTRE are in the two registers named, or else come from the literal
@ pool. Clobbers \t and \u.
.macro recentre pair, t, u, quotients, centre
    lsrs    \t, \pair, #14
    .ifb \quotients
        ldr     \u, =LANE_QUOTIENTS
    .else
        mov     \u, \quotients
    .endif
    ands    \t, \u
    muls    \t, q
    subs    \pair, \t
    .ifb \centre
        ldr     \u, =LANE_CENTRE
        adds    \pair, \u
    .else
        add     \pair, \centre
    .endif
.endm
