/* What every assembly file of the set opens with.
 *
 * Instructions that have a 16-bit form are written with .w, or come in pairs: a run of 32-bit
 * instructions that straddle word boundaries stalls the fetch. */
#include "kernels/paper/function.inc"
#include "kernels/offsets.h"
#include "set/names.h"

/* Stops the build unless the condition, which must be in parentheses, holds. */
.macro require condition, message
    .ifeq \condition
    .error "\message"
    .endif
.endm

.macro constant register, value
    movw    \register, #:lower16:\value
    movt    \register, #:upper16:\value
.endm

/* Sets the symbol `reversed` to the index with its `bits` bits in the opposite order. */
.macro reverse_bits index, bits
    .set reversed, 0
    .set bit, 0
    .rept \bits
    .set reversed, 2 * reversed + (((\index) >> bit) & 1)
    .set bit, bit + 1
    .endr
.endm

/* A kernel whose first argument is a context jumps to its form for the scheme's n. */
.macro function_of_size name, for_1024, for_512
function \name
    ldr     r0, [r0]
    ldrh    r0, [r0, #SCHEME_N]
    cmp.w   r0, #512
    beq.w   \for_512
    b.w     \for_1024
end_function \name
.endm
