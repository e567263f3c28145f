/* Bit reversal of 1024 halfwords as straight-line code, for either core. Seen as 32 rows of 32,
 * row a, column rev(b) changes places with row b, column rev(a).
 *
 *     r0  row a        r1  row b        r2, r3  the two coefficients */
#include "kernels/paper/function.inc"

#define ROW_BYTES 64

@ Sets \symbol to the byte offset of column rev(\row).
.macro column symbol, row
    .set \symbol, 0
    .irp bit, 0, 1, 2, 3, 4
        .set \symbol, \symbol | (((\row >> \bit) & 1) << (5 - \bit))
    .endr
.endm

function reverse_unrolled
    .set .La, 0
    .rept 31
        column  .Lcolumn_a, .La
        mov     r1, r0
        .set .Lb, .La + 1
        .rept 31 - .La
            column  .Lcolumn_b, .Lb
            adds    r1, #ROW_BYTES
            ldrh    r2, [r0, #.Lcolumn_b]
            ldrh    r3, [r1, #.Lcolumn_a]
            strh    r2, [r1, #.Lcolumn_a]
            strh    r3, [r0, #.Lcolumn_b]
            .set .Lb, .Lb + 1
        .endr
        adds    r0, #ROW_BYTES
        .set .La, .La + 1
    .endr
    bx      lr
end_function reverse_unrolled
