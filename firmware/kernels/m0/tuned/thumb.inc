/* What every kernel needs: functions, frames and loops in ARMv6-M. */
#include "m0_constants.h"
#include "kernels/offsets.h"
#include "set/names.h"

@ Entry i is i with its six bits in the opposite order. See intt.S.
#define reversed_six_bits HS_IN_SET(reversed_six_bits)

    .syntax unified
    .thumb

.macro function name
    .section .text.\name, "ax", %progbits
    .global \name
    .type   \name, %function
    .balign 4
\name:
.endm

.macro end_function name
    .ltorg
    .size   \name, . - \name
.endm

@ Frees every register but the arguments, r0-r3.
.macro save_registers
    push    {r4-r7, lr}
    mov     r4, r8
    mov     r5, r9
    mov     r6, r10
    mov     r7, r11
    push    {r4-r7}
.endm
    .equ    SAVED_BYTES, 36

.macro restore_and_return
    pop     {r4-r7}
    mov     r8, r4
    mov     r9, r5
    mov     r10, r6
    mov     r11, r7
    pop     {r4-r7, pc}
.endm

@ Zeroes the \bytes beneath SP, which a released frame has left there. Clobbers r0-r7.
.macro erase_released bytes
    .irp register, r0, r1, r2, r3, r4, r5, r6, r7
        movs    \register, #0
    .endr
    .rept (\bytes) / 32
        push    {r0-r7}
    .endr
    .rept (\bytes) % 32 / 4
        push    {r0}
    .endr
    add     sp, #\bytes
.endm

.macro load_n n, context
    ldr     \n, [\context, #CONTEXT_SCHEME]
    ldrh    \n, [\n, #SCHEME_N]
.endm

@ Sets Z if n is 512, and clears it if n is 1024. Clobbers \context.
.macro test_n context
    load_n  \context, \context
    lsrs    \context, #10
.endm

@ For any register, high ones included. Clobbers \via.
.macro load_constant register, value, via
    ldr     \via, =\value
    mov     \register, \via
.endm

@ A conditional branch reaches only 256 bytes. This reaches 2 KB.
.macro branch_unless condition, target
    b\condition .Lstay\@
    b       \target
.Lstay\@:
.endm
