/* Fetching, and the pieces from which the decoders build. */
#include "cpu/decode.h"

#include "cpu/memory.h"

static uint32_t core_bit(unsigned reg)
{
    return reg < PC ? BIT(reg) : 0;
}

/* BL, MSR, MRS and the barriers. */
static bool is_wide_m0_instruction(uint32_t code)
{
    return (code & 0xF800D000) == 0xF000D000 || (code & 0xFFF0FF00) == 0xF3808800 ||
           (code & 0xFFFFF000) == 0xF3EF8000 || (code & 0xFFFFFFC0) == 0xF3BF8F40;
}

static bool is_m0_instruction(const instruction *in)
{
    if (in->wide) {
        return is_wide_m0_instruction(in->encoding);
    }
    bool is_compare_and_branch = (in->encoding & 0xF500) == 0xB100;
    return in->kind != KIND_IT && !is_compare_and_branch;
}

static bool fetch(instruction *in)
{
    uint16_t first = 0;
    uint16_t second = 0;
    if (!fetch_halfword(in->address, &first)) {
        return false;
    }
    in->wide = first >= 0xE800;
    if (in->wide && !fetch_halfword(in->address + 2, &second)) {
        return false;
    }
    in->encoding = in->wide ? (uint32_t)first << 16 | second : first;
    return true;
}

void decode_by(const encoding_group *groups, instruction *in)
{
    while ((in->encoding & groups->mask) != groups->value) {
        groups++;
    }
    groups->decode(in, in->encoding);
}

void decode(instruction *in)
{
    if (!fetch(in)) {
        emit_fault(in, NO_CODE);
        return;
    }
    decode_by(in->wide ? wide_groups : narrow_groups, in);

    for (unsigned i = 0; i < in->count; i++) {
        const micro *m = &in->micros[i];
        bool names_pc = m->rd == PC || m->rn == PC || m->rm == PC || m->ra == PC;
        in->unpredictable |= names_pc && m->op != OP_JUMP;
    }
    if (!cpu.is_m4 && !is_m0_instruction(in)) {
        emit_fault(in, NOT_ON_M0);
    } else if (in->unpredictable) {
        emit_fault(in, UNDEFINED);
    }
}

micro *emit(instruction *in, opcode op, unsigned rd, unsigned rn, unsigned rm)
{
    micro *added = &in->micros[in->count++];
    *added = (micro){.op = op, .rd = rd, .rn = rn, .rm = rm, .ra = ZERO};
    in->written |= core_bit(rd);
    return added;
}

void emit_fault(instruction *in, decode_fault fault)
{
    in->count = in->written = 0;
    in->branches = in->unpredictable = false;
    in->never_falls = true;
    micro *m = emit(in, OP_FAULT, DISCARD, ZERO, ZERO);
    m->option = fault;
    m->imm = in->encoding;
}

void decode_undefined(instruction *in, uint32_t code)
{
    (void)code;
    in->unpredictable = true;
}

/* ---- Data processing ---- */

micro *emit_alu(instruction *in, opcode op, unsigned rd, unsigned rn, operand second)
{
    micro *added = emit(in, op, rd, rn, second.rm);
    added->shift = second.rotation;
    added->imm = second.mask;
    return added;
}

void emit_move(instruction *in, unsigned rd, operand source)
{
    emit_alu(in, OP_ORR, rd, ZERO, source);
}

static bool is_a_masked_rotation(shift_type type, unsigned amount)
{
    return type != ASR && (type != ROR || amount > 0);
}

static operand masked_rotation(unsigned rm, shift_type type, unsigned amount)
{
    switch (type) {
    case LSL: return (operand){rm, -amount & 31, UINT32_MAX << amount};
    case LSR: return (operand){rm, amount, amount ? UINT32_MAX >> amount : 0};
    default: return (operand){rm, amount, UINT32_MAX};
    }
}

void emit_shift(instruction *in, unsigned rd, unsigned rm, shift_type type, unsigned amount,
                bool set_flags)
{
    if (is_a_masked_rotation(type, amount)) {
        opcode left = amount ? OP_LEFTS : OP_ORRS;
        opcode with_flags = type == LSL ? left : OP_RIGHTS;
        emit_alu(in, set_flags ? with_flags : OP_ORR, rd, ZERO, masked_rotation(rm, type, amount));
    } else {
        emit(in, (type == ASR ? OP_ASR : OP_RRX) + set_flags, rd, ZERO, rm)->shift =
            (amount - 1) & 31;
    }
}

operand shifted(instruction *in, unsigned rm, shift_type type, unsigned amount)
{
    if (is_a_masked_rotation(type, amount)) {
        return masked_rotation(rm, type, amount);
    }
    emit_shift(in, TEMP, rm, type, amount, false);
    return plain(TEMP);
}

void emit_extend(instruction *in, unsigned rd, unsigned rn, operand bits, bool is_signed)
{
    emit_alu(in, is_signed ? OP_ADD_SIGNED : OP_ADD, rd, rn, bits)->option =
        __builtin_clz(bits.mask);
}

/* ---- Memory ---- */

static micro *emit_at(instruction *in, opcode op, unsigned rd, location at)
{
    bool literal = at.base == PC;
    micro *m = emit(in, op, rd, literal ? ZERO : at.base, at.index);
    m->shift = at.shift;
    m->imm = at.offset + (literal ? literal_base(in) : 0);
    in->pointers = core_bit(at.base) | core_bit(at.index);
    return m;
}

micro *emit_access(instruction *in, opcode op, unsigned rt, location at)
{
    bool load = op < OP_STR;
    micro *m = emit_at(in, op, load ? rt : DISCARD, at);
    m->ra = load ? ZERO : rt;
    m->option = cpu.is_m4 ? 0 : MUST_ALIGN;
    in->words = 1;
    in->kind = KIND_LOAD;
    if (!load) {
        in->kind = at.index == ZERO ? KIND_STORE : KIND_STORE_INDEXED;
    }
    return m;
}

void emit_pair(instruction *in, bool load, unsigned first, unsigned second, location at)
{
    if (load) {
        emit_at(in, OP_LOAD_PAIR, first, at)->ra = second;
        in->written |= core_bit(second);
    } else {
        micro *m = emit_at(in, OP_STORE_PAIR, DISCARD, at);
        m->ra = first;
        m->rm = second;
    }
    in->words = 2;
}

void emit_write_back(instruction *in, unsigned rn, uint32_t step)
{
    emit_alu(in, OP_ADD, rn, rn, constant(step));
}

void emit_many(instruction *in, bool load, unsigned rn, unsigned first, uint32_t list,
               bool descending, bool write_back)
{
    unsigned words = __builtin_popcount(list);
    micro *added = emit(in, load ? OP_LOAD_MANY : OP_STORE_MANY, DISCARD, rn, ZERO);
    added->ra = first;
    added->imm = list;
    added->shift = words;
    added->option = descending ? words : 0;
    if (write_back) {
        emit_write_back(in, rn, 4 * (descending ? -words : words));
    }
    if (first == 0 && list & BIT(PC)) {
        in->unpredictable |= !load;
        emit_jump(in, PC, true);
    }
    in->unpredictable |= words == 0;
    in->kind = load ? KIND_LOAD_MANY : KIND_STORE_MANY;
    in->words = words;
    in->pointers = core_bit(rn);
}

/* ---- Control ---- */

micro *emit_branch(instruction *in, opcode op, uint32_t offset)
{
    micro *m = emit(in, op, DISCARD, ZERO, ZERO);
    m->imm = pc_value(in) + offset;
    in->kind = KIND_BRANCH;
    in->branches = true;
    in->never_falls = op == OP_B;
    return m;
}

void emit_branch_if(instruction *in, unsigned condition, uint32_t offset)
{
    emit_branch(in, condition < 2 ? OP_B_EQ + condition : OP_B_IF, offset)->option = condition;
    in->unpredictable |= in->in_it_block;
}

micro *emit_jump(instruction *in, unsigned rm, bool check_thumb_bit)
{
    micro *m = emit(in, OP_JUMP, DISCARD, ZERO, rm);
    m->option = check_thumb_bit;
    in->branches = in->never_falls = true;
    return m;
}

void emit_link(instruction *in)
{
    emit_move(in, LR, constant(in->address + (in->wide ? 4 : 2) + 1));
}

void emit_hint(instruction *in, unsigned hint)
{
    enum { WFE = 2, WFI = 3 };
    in->kind = KIND_NOP;
    if (hint == WFE) {
        emit_fault(in, UNSUPPORTED);
    } else if (hint == WFI) {
        emit(in, OP_WFI, DISCARD, ZERO, ZERO);
        in->pauses = true;
    }
}
