/* How a Keccak state is stored.
 *
 * Lane (x, y) is two words at 8 (x + 5y): its even bits (half 0) and its odd bits (half 1). A
 * rotation of a lane is then a rotation of each word, and an exchange of the two if it is odd.
 * The exchange is made by addressing. The rotations are left pending, for the shifted operand of
 * whichever instruction reads the word next. */
#include "assembly.inc"

/* In the assembler, true is -1. */
#define PICK(i, a, b, c, d, e) \
    ((((i)==0)&(a))|(((i)==1)&(b))|(((i)==2)&(c))|(((i)==3)&(d))|(((i)==4)&(e)))

/* FIPS 202, Table 2. */
#define RHO(x, y) PICK(y, PICK(x,  0,  1, 62, 28, 27), \
                          PICK(x, 36, 44,  6, 55, 20), \
                          PICK(x,  3, 10, 43, 25, 39), \
                          PICK(x, 41, 45, 15, 21,  8), \
                          PICK(x, 18,  2, 61, 56, 14))

/* Pi takes lane (x, y) from lane (SOURCE(x, y), x). */
#define SOURCE(x, y) (((x) + 3 * (y)) % 5)

/* How far a half turns left when its lane does. */
#define TURN(lane_turn, half) (((lane_turn) + 1 - (half)) >> 1)

/* Theta's effect on column x inherits what is pending on lane (x - 1, 0): rho summed along the
 * diagonal. Column 0 starts afresh. */
#define EFFECT_PENDING(x) PICK(x, 0, 0, 44, 44 + 43, 44 + 43 + 21)

/* Sets a symbol to the left rotation that is pending on a word, between any two rounds. */
.macro find_pending symbol, x, y, half
    .set source, SOURCE(\x, \y)
    .set \symbol, TURN(EFFECT_PENDING(source) + RHO(source, \x), \half) & 31
.endm

/* out = a OP (b rotated left) */
.macro turned op, out, a, b, left
    .if (\left) & 31
    \op\().w \out, \a, \b, ror #(-(\left)) & 31
    .else
    \op\().w \out, \a, \b
    .endif
.endm

.macro turn word, left
    .if (\left) & 31
    ror.w   \word, \word, #(-(\left)) & 31
    .endif
.endm

/* Exchanges the bits of `high` under the mask with the bits of `low` that lie `distance` above.
 * `high` may be held rotated left by whole bytes, if the mask is the same in each. */
.macro swap_bits low, high, temp, distance, mask, high_turn=0
    turned  eor, \temp, \high, \low, (\high_turn - \distance)
    and.w   \temp, \temp, #\mask
    eor.w   \high, \high, \temp
    turned  eor, \low, \low, \temp, (\distance - \high_turn)
.endm

/* From a lane's even and odd bits to its even and odd bytes. */
.macro bits_to_bytes even, odd, temp, odd_turn=0
    swap_bits \even, \odd, \temp, 1, 0x55555555, \odd_turn
    swap_bits \even, \odd, \temp, 2, 0x33333333, \odd_turn
    swap_bits \even, \odd, \temp, 4, 0x0f0f0f0f, \odd_turn
.endm
