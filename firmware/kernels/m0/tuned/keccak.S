/* Keccak-f[1600], bit-interleaved, so that a lane rotates as two words.
 *
 * Word 25h + 5y + x of the state holds the even (h = 0) or odd (h = 1) bits of lane (x, y).
 * Chi works on a half-row, which is five adjacent words, and stores it with one instruction.
 * Rounds alternate: one reads the state and pushes a copy, the next reads the copy and writes
 * the state. */
#include "thumb.inc"

    .equ    HALF_BYTES, 100
    .equ    ROW_BYTES, 20
    .equ    EVEN, 0
    .equ    ODD, 1

@ ---- The permutation ----
@
@ r0-r5         a half-row and one temporary; chi leaves its result in r0-r4
@ r6, r7        reading the state: its two halves. Reading the copy: D[0] even, and the output
@ r8-r12, lr    six more words of theta's D. The rest are pushed

    .equ    IN_STATE, 0                 @ the values of `source`
    .equ    IN_COPY, 1

    .equ    STATE, 0                    @ the frame, which lies `depth` bytes above SP
    .equ    IOTA, 4
    .equ    FRAME_BYTES, 8

@ r0-r4 ^= each of the four half-rows at r7, which advances.
.macro add_four_rows
    .rept 2
        add_two_words r0, r1
        add_two_words r2, r3
        add_two_words r4, r0
        add_two_words r1, r2
        add_two_words r3, r4
    .endr
.endm

.macro add_two_words first, second
    ldm     r7!, {r5, r6}
    eors    \first, r5
    eors    \second, r6
.endm

@ In: the last half-row in r0-r4; if in the state, r7 just past it.
@ Out: the columns' parities C, even words in r0-r4 and odd words in r8-r12.
.macro column_parities
    .if source == IN_STATE
        subs    r7, #HALF_BYTES
    .else
        add     r7, sp, #ROW_BYTES
    .endif
    add_four_rows
    mov     r8, r0
    mov     r9, r1
    mov     r10, r2
    mov     r11, r3
    mov     r12, r4
    .if source == IN_STATE
        subs    r7, #2 * HALF_BYTES - ROW_BYTES
    .endif
    ldm     r7!, {r0-r4}
    add_four_rows
.endm

@ With \odd = C[x] odd, \ahead = C[x + 2] even and \behind = C[x - 2] even:
@ \odd becomes D[x + 1] odd, and \even becomes D[x - 1] even. Clobbers \ahead.
.macro theta_pair odd, even, ahead, behind
    mov     \even, \odd
    eors    \ahead, \even
    mov     \odd, \ahead
    rors    \even, r6
    eors    \even, \behind
.endm

@ D[x] = C[x - 1] ^ (C[x + 1] <<< 1), left where add_theta looks for it.
.macro theta_effect
    movs    r6, #31
    mov     r5, r8                      @ the first pair must spare r2, which the last one needs
    eors    r5, r2
    mov     lr, r5
    mov     r5, r8
    rors    r5, r6
    eors    r5, r3
    mov     r8, r5
    theta_pair r9,  r5, r3, r4
    theta_pair r10, r3, r4, r0
    theta_pair r11, r4, r0, r1
    theta_pair r12, r0, r1, r2
    .if source == IN_STATE
        push    {r0, r3, r4, r5}
        .set    depth, depth + 16
    .else
        movs    r6, r5
        push    {r0, r3, r4}
        .set    depth, depth + 12
    .endif
    .set    theta_depth, depth
.endm

@ \word ^= one half of D[\x]. Clobbers r0.
.macro add_theta word, x, half
    .if \half == EVEN && \x == 0 && source == IN_COPY
        eors    \word, r6
        .exitm
    .elseif \half == ODD
        .set    column, 0
        .irp register, r12, lr, r9, r10, r11
            .if column == \x
                mov     r0, \register
            .endif
            .set    column, column + 1
        .endr
    .elseif \x == 4
        mov     r0, r8
    .else                               @ pushed in the order 3, 1, 2, 0
        ldr     r0, [sp, #depth - theta_depth + 4 * ((0x0213 >> (4 * \x)) & 3)]
    .endif
    eors    \word, r0
.endm

.macro load_word word, x, y, half
    .if source == IN_COPY               @ pushing has reversed the order of the half-rows
        ldr     \word, [sp, #depth - copy_depth + ROW_BYTES * (9 - 5 * \half - \y) + 4 * \x]
    .elseif \half == EVEN
        ldr     \word, [r6, #ROW_BYTES * \y + 4 * \x]
    .else
        ldr     \word, [r7, #ROW_BYTES * \y + 4 * \x]
    .endif
.endm

@ \word = one half of lane (\x, \y) after theta, rho and pi. Clobbers r0.
.macro theta_rho_pi word, x, y, half, rho
    .set    from_x, (\x + 3 * \y) % 5
    .set    from_half, (\half + \rho) % 2   @ an odd rotation swaps the halves
    .set    left, (\rho + 1 - \half) / 2
    load_word \word, from_x, \x, from_half
    add_theta \word, from_x, from_half
    .if left
        movs    r0, #32 - left
        rors    \word, r0
    .endif
.endm

@ \into = \own ^ (~\next & \into)
.macro chi_word into, own, next
    bics    \into, \next
    eors    \into, \own
.endm

@ Chi, from b0-b4 in r3, r4, r5, r1, r2 to r0-r4. One copy is enough: where b[x + 1] is 1, chi
@ leaves b[x] alone, so ~b[x] & b[x + 1] may take the new b[x] for the old.
.macro chi
    movs    r0, r5
    chi_word r0, r3, r4
    chi_word r3, r1, r2
    chi_word r1, r4, r5
    chi_word r4, r2, r0
    chi_word r2, r5, r3
.endm

.macro half_row y, half, rho0, rho1, rho2, rho3, rho4
    theta_rho_pi r3, 0, \y, \half, \rho0
    theta_rho_pi r4, 1, \y, \half, \rho1
    theta_rho_pi r5, 2, \y, \half, \rho2
    theta_rho_pi r1, 3, \y, \half, \rho3
    theta_rho_pi r2, 4, \y, \half, \rho4
    chi
    .if \y == 0
        ldr     r5, [sp, #depth + IOTA]
        ldr     r5, [r5, #8 * source + 4 * \half]
        eors    r0, r5
    .endif
    .if source == IN_STATE
        push    {r0-r4}
        .set    depth, depth + ROW_BYTES
    .else
        stm     r7!, {r0-r4}
    .endif
.endm

.macro round from
    .set    source, \from
    .set    copy_depth, depth
    column_parities
    theta_effect
    .if source == IN_STATE
        movs    r6, r7                  @ column_parities stopped at the odd half
        subs    r6, #HALF_BYTES
    .else
        ldr     r7, [sp, #depth + STATE]
    .endif
    .irp half, EVEN, ODD
        half_row 0, \half, RHO_INTO_ROW_0
        half_row 1, \half, RHO_INTO_ROW_1
        half_row 2, \half, RHO_INTO_ROW_2
        half_row 3, \half, RHO_INTO_ROW_3
        half_row 4, \half, RHO_INTO_ROW_4
    .endr
.endm

function hs_keccak_permute
    save_registers
    ldr     r1, .Lfirst_iota
    push    {r0, r1}
    movs    r7, #2 * HALF_BYTES - ROW_BYTES
    adds    r7, r0
    ldm     r7!, {r0-r4}
    b       .Ltwo_rounds
    .balign 4
.Lfirst_iota:
    .word   iota
.Ltwo_rounds:
    .set    depth, 0
    round   IN_STATE
    round   IN_COPY
    add     sp, #depth
    ldr     r5, [sp, #IOTA]
    adds    r5, #16
    str     r5, [sp, #IOTA]
    ldr     r6, =iota + 24 * 8
    cmp     r5, r6
    branch_unless eq, .Ltwo_rounds

    erase_released depth
    add     sp, #FRAME_BYTES
    restore_and_return
end_function hs_keccak_permute

    .section .rodata.iota, "a"
#include "m0_keccak.inc"

@ ---- Lanes to and from bytes ----
@
@ r0  state       r2, r3  a lane      r5-r7     masks for strides 1 or 8, 2 and 4
@ r1  bytes       r4      temporary   r12, lr   masks for strides 1 and 8     r8  end of the bytes

@ Swaps the bits of r3 under \mask with the bits of r2 that lie \stride higher.
.macro swap_bits stride, mask
    lsrs    r4, r2, #\stride
    eors    r4, r3
    .ifb \mask
        uxth    r4, r4
    .else
        ands    r4, \mask
    .endif
    eors    r3, r4
    lsls    r4, #\stride
    eors    r2, r4
.endm

@ Strides 1, 2, 4, 8, 16 turn (even, odd) into (low, high). The opposite order turns them back.
.macro shuffle_lane strides:vararg
    .irp stride, \strides
        .if \stride == 1
            mov     r5, r12
            swap_bits 1, r5
        .elseif \stride == 2
            swap_bits 2, r6
        .elseif \stride == 4
            swap_bits 4, r7
        .elseif \stride == 8
            mov     r5, lr
            swap_bits 8, r5
        .else
            swap_bits 16
        .endif
    .endr
.endm

@ Runs \step on each of r2 lanes.
.macro for_each_lane step
    mov     r3, r8
    push    {r3-r7, lr}
    lsls    r2, #3
    beq     2f
    adds    r2, r1
    mov     r8, r2
    load_constant r12, 0x55555555, r5
    ldr     r6, =0x33333333
    ldr     r7, =0x0f0f0f0f
    load_constant lr, 0x00ff00ff, r5
1:  \step
    cmp     r1, r8
    bne     1b
2:  pop     {r3}
    mov     r8, r3
    pop     {r4-r7, pc}
.endm

.macro xor_lane
    ldm     r1!, {r2, r3}
    shuffle_lane 16, 8, 4, 2, 1
    ldr     r4, [r0, #HALF_BYTES]
    eors    r4, r3
    str     r4, [r0, #HALF_BYTES]
    ldr     r4, [r0]
    eors    r4, r2
    stm     r0!, {r4}
.endm

.macro read_lane
    ldr     r3, [r0, #HALF_BYTES]
    ldm     r0!, {r2}
    shuffle_lane 1, 2, 4, 8, 16
    stm     r1!, {r2, r3}
.endm

function hs_keccak_xor_lanes
    for_each_lane xor_lane
end_function hs_keccak_xor_lanes

function hs_keccak_read_lanes
    for_each_lane read_lane
end_function hs_keccak_read_lanes
