/* A ChaCha20 stream whose blocks arrive in registers.
 *
 *     open_stream; bl chacha20_start; { bl chacha20_next; keystream ... }; close_stream
 *
 * chacha20_start takes r0 = seed, r1 = first counter, r2:r3 = nonce. Both calls overwrite every
 * core register, and leave s27 to s31 to the caller. After chacha20_next:
 *
 *     r0-r7     words 0 to 7, before the final addition
 *     s16-s23   words 8 to 15, likewise
 *     s0-s15    the block's input
 *     r8-lr     free, and so is s26 */
#include "assembly.inc"

#define chacha20_start HS_IN_SET(chacha20_start)
#define chacha20_next  HS_IN_SET(chacha20_next)
#define chacha20_wipe  HS_IN_SET(chacha20_wipe)

/* Rows b and d are never rotated in place. Their readers rotate them right by this much. */
#define B_PENDING 25
#define D_PENDING 24

/* The stack holds the part of the first round that is the same in every block. */
#define SHARED_BYTES 56

word_8  .req s16
word_9  .req s17
word_10 .req s18
word_11 .req s19
word_12 .req s20
word_13 .req s21
word_14 .req s22
word_15 .req s23

.macro open_stream
    push.w  {r4-r11, lr}
    vpush   {s16-s31}
    sub.w   sp, sp, #SHARED_BYTES
.endm

/* Erases the stream, and returns. */
.macro close_stream
    bl      chacha20_wipe
    add.w   sp, sp, #SHARED_BYTES
    vpop    {s16-s31}
    pop.w   {r4-r11, pc}
.endm

/* out = word `index` of the current block. */
.macro keystream out, index, temp
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    .if \i == (\index)
    vmov    \temp, s\i
    .if \i < 4
    add.w   \out, \temp, r\i
    .elseif \i < 8
    add.w   \out, \temp, r\i, ror #B_PENDING
    .elseif \i < 12
    vmov    \out, word_\i
    add.w   \out, \temp, \out
    .else
    vmov    \out, word_\i
    add.w   \out, \temp, \out, ror #D_PENDING
    .endif
    .endif
    .endr
.endm
