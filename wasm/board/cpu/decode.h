/* From an encoding to its micro-operations, and to what the timing rules need to know. */
#ifndef DECODE_H
#define DECODE_H

#include "cpu/micro.h"

#include <stddef.h>

#define MAX_MICROS 4

typedef enum {
    KIND_ALU,
    KIND_NOP,
    KIND_IT,
    KIND_LOAD,
    KIND_STORE,
    KIND_STORE_INDEXED,
    KIND_LOAD_MANY,
    KIND_STORE_MANY,
    KIND_BRANCH, /* with its target in the instruction, or in LR */
    KIND_JUMP,   /* with its target in another register */
    KIND_TABLE,
    KIND_DIVIDE,
    KIND_FLOAT_ACCUMULATE,
    KIND_FLOAT_DIVIDE, /* or square root */
    KIND_SYSTEM,
} instruction_kind;

typedef struct {
    uint32_t address;
    uint32_t encoding; /* the first halfword of a wide one is in the top half */
    bool wide, in_it_block;

    micro micros[MAX_MICROS];
    unsigned count;
    bool branches;    /* its last operation may leave the block */
    bool never_falls; /* unless its IT block skips it */
    bool pauses;      /* the block must end after it */
    bool unpredictable;
    uint8_t it_state; /* that an IT sets */

    instruction_kind kind;
    unsigned words;             /* moved to or from memory, or by a VMOV */
    uint32_t written, pointers; /* core registers that it changes, and that form its address */
} instruction;

/* Needs address and in_it_block, and fills in the rest. */
void decode(instruction *in);

/* ---- For the decoders ---- */

typedef struct {
    uint32_t mask, value;
    void (*decode)(instruction *in, uint32_t code);
} encoding_group;

/* The first group that matches decodes. Each list ends with one that matches everything. */
void decode_by(const encoding_group *groups, instruction *in);
extern const encoding_group narrow_groups[], wide_groups[];
void decode_coprocessor(instruction *in, uint32_t code);

typedef struct {
    uint8_t rm, rotation;
    uint32_t mask;
} operand;

typedef enum { LSL, LSR, ASR, ROR } shift_type;

typedef struct {
    unsigned base, index, shift;
    uint32_t offset;
} location;

ALWAYS_INLINE operand constant(uint32_t value)
{
    return (operand){ONES, 0, value};
}

ALWAYS_INLINE operand plain(unsigned rm)
{
    return (operand){rm, 0, UINT32_MAX};
}

ALWAYS_INLINE uint32_t sign_extend(uint32_t value, unsigned bits)
{
    return (uint32_t)((int32_t)(value << (32 - bits)) >> (32 - bits));
}

/* What the instruction reads as PC, and the same rounded down for a literal. */
ALWAYS_INLINE uint32_t pc_value(const instruction *in)
{
    return in->address + 4;
}

ALWAYS_INLINE uint32_t literal_base(const instruction *in)
{
    return pc_value(in) & ~3U;
}

micro *emit(instruction *in, opcode op, unsigned rd, unsigned rn, unsigned rm);
micro *emit_alu(instruction *in, opcode op, unsigned rd, unsigned rn, operand second);
void emit_move(instruction *in, unsigned rd, operand source);

/* `amount` is as encoded, where 0 means 32 for LSR and ASR, and RRX for ROR. */
void emit_shift(instruction *in, unsigned rd, unsigned rm, shift_type type, unsigned amount,
                bool set_flags);
operand shifted(instruction *in, unsigned rm, shift_type type, unsigned amount);
void emit_extend(instruction *in, unsigned rd, unsigned rn, operand bits, bool is_signed);

/* A base of PC means a literal. */
micro *emit_access(instruction *in, opcode op, unsigned rt, location at);
void emit_pair(instruction *in, bool load, unsigned first, unsigned second, location at);
void emit_many(instruction *in, bool load, unsigned rn, unsigned first, uint32_t list,
               bool descending, bool write_back);
void emit_write_back(instruction *in, unsigned rn, uint32_t step);

micro *emit_branch(instruction *in, opcode op, uint32_t offset);
void emit_branch_if(instruction *in, unsigned condition, uint32_t offset);
micro *emit_jump(instruction *in, unsigned rm, bool check_thumb_bit);
void emit_link(instruction *in);
void emit_hint(instruction *in, unsigned hint);

/* Replaces whatever has been emitted. */
void emit_fault(instruction *in, decode_fault fault);
void decode_undefined(instruction *in, uint32_t code);

#endif
