/* The assembly reductions by themselves: void NAME(uint32_t *words, size_t halfwords) */
#include "kernels/paper/entrywise.inc"

.macro reduce_word reduction:vararg
    ldr     r4, [r0]
    \reduction
.endm

entrywise montgomery_each, r1, reduce_word montgomery r4, r4, r7
entrywise barrett_each, r1, reduce_word barrett r4, r7
entrywise fold_each, r1, reduce_word fold r4, r7
