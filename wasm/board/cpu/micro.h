/* Micro-operations. An instruction decodes to one, or to a few: a write-back is a separate ADD. */
#ifndef MICRO_H
#define MICRO_H

#include "cpu/cpu.h"

/* "Operand" is rm rotated right by `shift` and masked with `imm`. That one form gives a register, a
 * constant (rm = ONES), LSL, LSR, ROR and every unsigned bit field.
 * "Address" is rn + (rm << shift) + imm. */
typedef enum {
    /* rd = rn with operand. Each is followed by its form that sets flags. */
    /* clang-format off */
    OP_AND, OP_ANDS, OP_BIC, OP_BICS, OP_ORR, OP_ORRS, OP_ORN, OP_ORNS, OP_EOR, OP_EORS,
    OP_ADD, OP_ADDS, OP_ADC, OP_ADCS, OP_SUB, OP_SUBS, OP_SBC, OP_SBCS, OP_RSB, OP_RSBS,

    OP_LEFTS, OP_RIGHTS, /* rd = operand, with the carry of a shift in that direction */
    OP_ASR, OP_ASRS,     /* rm by `shift` + 1 */
    OP_RRX, OP_RRXS,
    OP_LSL_BY, OP_LSR_BY, OP_ASR_BY, OP_ROR_BY, /* rn by rm; `option` says to set flags */
    OP_SET_CARRY,        /* to imm */

    OP_INSERT,           /* rn outside the mask, operand inside */
    OP_ADD_SIGNED,       /* rn + operand, sign-extended over its top `option` bits */
    OP_SXTAB16, OP_UXTAB16, OP_CLZ, OP_RBIT, OP_REV, OP_REV16, OP_REVSH,
    OP_SATURATE, OP_SATURATE16, /* rn, to at most imm; `option` says signed */
    OP_QADD, OP_QSUB, OP_SEL, OP_USADA8,
    OP_SADD16, OP_UADD16, OP_SSUB16, OP_USUB16,
    OP_PARALLEL,         /* the rarer ones: `option` is their lanes, `shift` their arithmetic */

    /* ra + rn * rm. `option` and `shift` rotate rn and rm, to choose halves. */
    OP_MLA, OP_MLS, OP_MULS, OP_SMLAXY, OP_SMLAW, OP_SMLAD, OP_SMLSD, OP_SMMLA, OP_SMMLS,
    /* The result is ra:rd. */
    OP_SMULL, OP_UMULL, OP_SMLAL, OP_UMLAL, OP_UMAAL, OP_SMLALXY, OP_SMLALD, OP_SMLSLD,
    OP_SDIV, OP_UDIV,
    OP_FLOAT,            /* see floats.h */

    /* Loads go to rd and stores come from ra. `option` holds access_flags. */
    OP_LDR, OP_LDRH, OP_LDRSH, OP_LDRB, OP_LDRSB, OP_STR, OP_STRH, OP_STRB,
    OP_STREX,            /* of `shift` bytes at rn + imm; rd gets the status */
    OP_LOAD_PAIR,        /* rd and ra from rn + imm */
    OP_STORE_PAIR,       /* ra and rm to rn + imm */
    /* `shift` words, from `option` words below rn. Bit i of imm is register ra + i. */
    OP_LOAD_MANY, OP_STORE_MANY,

    /* These may leave the block, for address imm unless noted. */
    OP_B, OP_B_EQ, OP_B_NE,
    OP_B_IF,             /* `option` is the condition */
    OP_CBZ, OP_CBNZ,
    OP_JUMP,             /* to (rm << shift) + imm; `option` says that bit 0 must be set */
    OP_CONTINUE,         /* the block is over, but nothing branched */
    OP_FINISH,

    OP_SKIP_UNLESS,      /* skips `shift` operations unless condition `option` holds */
    OP_READ_APSR,
    OP_WRITE_APSR,       /* from rn; `option` holds apsr_parts */
    OP_TAP,              /* gives rm to tap number imm; see taps.h */
    OP_NOTE_SP, OP_NOP, OP_WFI, OP_ISB,
    OP_FAULT,            /* `option` is a decode_fault and imm the encoding */
    /* clang-format on */
} opcode;

typedef enum { MUST_ALIGN = 1, UNDER_A_LOAD = 2 } access_flags;
typedef enum { APSR_GE = 1, APSR_NZCV = 2, APSR_Q = 4 } apsr_parts;
typedef enum { UNDEFINED, NOT_ON_M0, UNSUPPORTED, FPU_OFF, TRAP, NO_CODE } decode_fault;

/* As the parallel additions and subtractions encode them. */
typedef enum { ADD8 = 0, ADD16 = 1, ASX = 2, SUB8 = 4, SUB16 = 5, SAX = 6 } parallel_lanes;
typedef enum { WRAPPING = 0, SATURATING = 1, HALVING = 2, UNSIGNED = 4 } parallel_arithmetic;

/* Unused sources are ZERO, and an unused destination is DISCARD. */
typedef struct micro {
    uint8_t op, rd, rn, rm, ra, shift, option;
    uint32_t imm;
    struct micro *target; /* where this last branched to */
} micro;

#endif
