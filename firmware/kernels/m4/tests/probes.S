/* Each probe applies one macro to the records from r0 up to r1: words x0, x1, w_low, w_high. */
#include "kernels/m4/tuned/plantard.inc"

x0       .req r2
x1       .req r3
w_low    .req r4
w_high   .req r5
t        .req r6
q        .req r7
rounding .req r12

.macro probe name, value, lift, step:vararg
function \name\()_\value
    push    {r4-r7, lr}
    use_modulus \value
1:  ldm     r0, {x0, x1, w_low, w_high}
    holds   (LANE_MAX - product_bound), \lift, x0
    holds   LANE_MAX, 0, x1
    \step
    strd    x0, x1, [r0], #16
    cmp     r0, r1
    blo     1b
    pop     {r4-r7, pc}
end_function \name\()_\value
.endm

.macro probes value
    probe   multiply, \value, 0, multiply x1, x1, t, w_low, w_high
    probe   multiply_and_lift, \value, 0, multiply x1, x1, t, w_low, w_high, LIFTED
    probe   signed_butterfly, \value, 0, butterfly x0, x1, t, w_low, w_high
    probe   lowering_butterfly, \value, LIFTED, butterfly x0, x1, t, w_low, w_high
    probe   lifted_butterfly, \value, LIFTED, lifted_butterfly x0, x1, t, w_low, w_high
.endm

    probes  12289
    probes  7681
