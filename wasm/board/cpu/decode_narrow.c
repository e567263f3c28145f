/* The 16-bit encodings, as in section A5.2 of the ARMv7-M Architecture Reference Manual. */
#include "cpu/decode.h"

#define LOW(at) field(code, (at) + 2, at) /* a three-bit register number */
#define IMM8    field(code, 7, 0)

/* Most set the flags only outside an IT block. */
static opcode with_flags(const instruction *in, opcode op)
{
    return op + !in->in_it_block;
}

static void shift_by_constant(instruction *in, uint32_t code)
{
    emit_shift(in, LOW(0), LOW(3), field(code, 12, 11), field(code, 10, 6), !in->in_it_block);
}

static void add_or_subtract(instruction *in, uint32_t code)
{
    operand second = code & BIT(10) ? constant(LOW(6)) : plain(LOW(6));
    emit_alu(in, with_flags(in, code & BIT(9) ? OP_SUB : OP_ADD), LOW(0), LOW(3), second);
}

static void with_constant(instruction *in, uint32_t code)
{
    unsigned rd = LOW(8);
    switch (field(code, 12, 11)) {
    case 0: emit_alu(in, with_flags(in, OP_ORR), rd, ZERO, constant(IMM8)); break;
    case 1: emit_alu(in, OP_SUBS, DISCARD, rd, constant(IMM8)); break;
    case 2: emit_alu(in, with_flags(in, OP_ADD), rd, rd, constant(IMM8)); break;
    default: emit_alu(in, with_flags(in, OP_SUB), rd, rd, constant(IMM8));
    }
}

static void data_processing(instruction *in, uint32_t code)
{
    static const uint8_t ops[16] = {OP_AND, OP_EOR,    OP_LSL_BY, OP_LSR_BY, OP_ASR_BY, OP_ADC,
                                    OP_SBC, OP_ROR_BY, OP_ANDS,   OP_RSB,    OP_SUBS,   OP_ADDS,
                                    OP_ORR, OP_MULS,   OP_BIC,    OP_ORN};
    unsigned rd = LOW(0);
    unsigned rm = LOW(3);
    opcode op = ops[field(code, 9, 6)];
    switch (op) {
    case OP_LSL_BY ... OP_ROR_BY: emit(in, op, rd, rd, rm)->option = !in->in_it_block; break;
    case OP_ANDS:
    case OP_SUBS:
    case OP_ADDS: emit_alu(in, op, DISCARD, rd, plain(rm)); break;
    case OP_RSB: emit_alu(in, with_flags(in, op), rd, rm, constant(0)); break;
    case OP_MULS: emit(in, in->in_it_block ? OP_MLA : OP_MULS, rd, rd, rm); break;
    default: emit_alu(in, with_flags(in, op), rd, op == OP_ORN ? ZERO : rd, plain(rm));
    }
}

static void with_high_registers(instruction *in, uint32_t code)
{
    enum { ADD, CMP, MOV };
    unsigned op = field(code, 9, 8);
    unsigned rd = LOW(0) | field(code, 7, 7) << 3;
    unsigned rm = field(code, 6, 3);
    operand second = rm == PC ? constant(pc_value(in)) : plain(rm);
    if (op == CMP) {
        emit_alu(in, OP_SUBS, DISCARD, rd, plain(rm));
    } else if (rd == PC) {
        micro *jump = emit_jump(in, rm == PC ? ZERO : rm, false);
        jump->imm = pc_value(in) * ((op == ADD) + (rm == PC));
        in->kind = rm == LR ? KIND_BRANCH : KIND_JUMP;
    } else {
        emit_alu(in, OP_ADD, rd, op == ADD ? rd : ZERO, second);
    }
}

static void branch_and_exchange(instruction *in, uint32_t code)
{
    unsigned rm = field(code, 6, 3);
    in->kind = rm == LR ? KIND_BRANCH : KIND_JUMP;
    in->unpredictable = rm == PC;
    if (code & BIT(7)) {
        emit_move(in, TEMP, plain(rm));
        emit_link(in);
        rm = TEMP;
    }
    emit_jump(in, rm, true);
}

static void load_literal(instruction *in, uint32_t code)
{
    emit_access(in, OP_LDR, LOW(8), (location){PC, ZERO, 0, 4 * IMM8});
}

static void access_indexed(instruction *in, uint32_t code)
{
    static const uint8_t ops[] = {OP_STR, OP_STRH, OP_STRB, OP_LDRSB,
                                  OP_LDR, OP_LDRH, OP_LDRB, OP_LDRSH};
    emit_access(in, ops[LOW(9)], LOW(0), (location){LOW(3), LOW(6), 0, 0});
}

static void access_at_offset(instruction *in, uint32_t code)
{
    static const uint8_t ops[] = {OP_STR, OP_LDR, OP_STRB, OP_LDRB, OP_STRH, OP_LDRH};
    static const uint8_t sizes[] = {4, 1, 2};
    unsigned form = field(code, 15, 11) - 0x0C;
    uint32_t offset = field(code, 10, 6) * sizes[form / 2];
    emit_access(in, ops[form], LOW(0), (location){LOW(3), ZERO, 0, offset});
}

static void access_stack(instruction *in, uint32_t code)
{
    emit_access(in, code & BIT(11) ? OP_LDR : OP_STR, LOW(8), (location){SP, ZERO, 0, 4 * IMM8});
}

static void form_address(instruction *in, uint32_t code)
{
    if (code & BIT(11)) {
        emit_alu(in, OP_ADD, LOW(8), SP, constant(4 * IMM8));
    } else {
        emit_move(in, LOW(8), constant(literal_base(in) + 4 * IMM8));
    }
}

static void adjust_stack(instruction *in, uint32_t code)
{
    emit_alu(in, code & BIT(7) ? OP_SUB : OP_ADD, SP, SP, constant(4 * field(code, 6, 0)));
}

static void compare_and_branch(instruction *in, uint32_t code)
{
    uint32_t offset = field(code, 9, 9) << 6 | field(code, 7, 3) << 1;
    emit_branch(in, code & BIT(11) ? OP_CBNZ : OP_CBZ, offset)->rn = LOW(0);
    in->unpredictable = in->in_it_block;
}

static void extend(instruction *in, uint32_t code)
{
    operand bits = {LOW(3), 0, code & BIT(6) ? 0xFF : 0xFFFF};
    emit_extend(in, LOW(0), ZERO, bits, !(code & BIT(7)));
}

static void push_or_pop(instruction *in, uint32_t code)
{
    bool pop = code & BIT(11);
    emit_many(in, pop, SP, 0, IMM8 | field(code, 8, 8) << (pop ? PC : LR), !pop, true);
}

static void mask_interrupts(instruction *in, uint32_t code)
{
    if (field(code, 3, 0) == 2) {
        emit_move(in, PRIMASK, constant(field(code, 4, 4)));
    } else {
        emit_fault(in, UNSUPPORTED); /* FAULTMASK */
    }
}

static void reverse_bytes(instruction *in, uint32_t code)
{
    unsigned form = field(code, 7, 6);
    emit(in, form == 3 ? OP_REVSH : OP_REV + form, LOW(0), ZERO, LOW(3));
    in->unpredictable = form == 2;
}

static void if_then_or_hint(instruction *in, uint32_t code)
{
    if (field(code, 3, 0) == 0) {
        emit_hint(in, field(code, 7, 4));
    } else {
        in->kind = KIND_IT;
        in->it_state = IMM8;
        in->unpredictable = in->in_it_block || field(code, 7, 4) == 15;
    }
}

static void access_many(instruction *in, uint32_t code)
{
    bool load = code & BIT(11);
    emit_many(in, load, LOW(8), 0, IMM8, false, !load || !(code & BIT(LOW(8))));
}

static void branch_if(instruction *in, uint32_t code)
{
    emit_branch_if(in, field(code, 11, 8), sign_extend(IMM8 << 1, 9));
}

static void branch(instruction *in, uint32_t code)
{
    emit_branch(in, OP_B, sign_extend(code << 1, 12));
}

static void trap(instruction *in, uint32_t code)
{
    (void)code;
    emit_fault(in, TRAP);
}

const encoding_group narrow_groups[] = {
    {0xF800, 0x1800, add_or_subtract},
    {0xE000, 0x0000, shift_by_constant},
    {0xE000, 0x2000, with_constant},
    {0xFC00, 0x4000, data_processing},
    {0xFF07, 0x4700, branch_and_exchange},
    {0xFF00, 0x4700, decode_undefined},
    {0xFC00, 0x4400, with_high_registers},
    {0xF800, 0x4800, load_literal},
    {0xF000, 0x5000, access_indexed},
    {0xE000, 0x6000, access_at_offset},
    {0xF000, 0x8000, access_at_offset},
    {0xF000, 0x9000, access_stack},
    {0xF000, 0xA000, form_address},
    {0xFF00, 0xB000, adjust_stack},
    {0xF500, 0xB100, compare_and_branch},
    {0xFF00, 0xB200, extend},
    {0xF600, 0xB400, push_or_pop},
    {0xFFEC, 0xB660, mask_interrupts},
    {0xFF00, 0xBA00, reverse_bytes},
    {0xFF00, 0xBE00, trap},
    {0xFF00, 0xBF00, if_then_or_hint},
    {0xF000, 0xC000, access_many},
    {0xFF00, 0xDE00, decode_undefined},
    {0xFF00, 0xDF00, trap},
    {0xF000, 0xD000, branch_if},
    {0xF800, 0xE000, branch},
    {0, 0, decode_undefined},
};
