/* Each arithmetic macro as a function over an array: probe(words, end, operand), in place. */
#include "kernels/m0/tuned/binomial.inc"
#include "kernels/m0/tuned/plantard.inc"

@ Runs \step on each word, in r3. r2 is the operand.
.macro probe step, arguments:vararg
function probe_\step
    push    {r4-r7, lr}
    ldr     q, =Q
1:  ldr     r3, [r0]
    \step   r3, \arguments
    stm     r0!, {r3}
    cmp     r0, r1
    bne     1b
    pop     {r4-r7, pc}
end_function probe_\step
.endm

    probe   multiply, r2
    probe   multiply_canonical, r2
    probe   reduce_signed
    probe   reduce_product, r2
    probe   recentre, r4, r5

.macro load_keystream into, index
    ldr     \into, [r0, #4 * (\index)]
.endm

@ Each word becomes its sample. With k = 24, the first two of each three words become theirs.
.macro probe_samples k
function probe_samples_\k
    save_registers
    mov     r12, r0
    mov     lr, r1
    adr     r0, 2f
    load_counting_constants \k
    mov     r0, r12
1:  .if \k == 16
        sample_16 0
        stm     r0!, {r1}
    .else
        first_sample_24 0
        str     r1, [r0]
        second_sample_24 0
        str     r1, [r0, #4]
        adds    r0, #12
    .endif
    cmp     r0, lr
    bne     1b
    restore_and_return
    .balign 4
2:  counting_constants \k
end_function probe_samples_\k
.endm

    probe_samples 16
    probe_samples 24
