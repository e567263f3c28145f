/* The 32-bit encodings, as in section A5.3 of the ARMv7-M Architecture Reference Manual. */
#include "cpu/decode.h"

#define RN    field(code, 19, 16)
#define RT    field(code, 15, 12)
#define RD    field(code, 11, 8)
#define RM    field(code, 3, 0)
#define IMM5  (field(code, 14, 12) << 2 | field(code, 7, 6))
#define IMM8  field(code, 7, 0)
#define IMM12 (field(code, 26, 26) << 11 | field(code, 14, 12) << 8 | IMM8)

#define SETS_FLAGS field(code, 20, 20)
#define LOADS      field(code, 20, 20)

/* Many encodings use PC to mean "no register". */
static unsigned or_zero(unsigned reg)
{
    return reg == PC ? ZERO : reg;
}

static uint32_t signed_offset(uint32_t size, bool add)
{
    return add ? size : -size;
}

/* ---- Data processing ---- */

static bool is_logical(uint32_t code)
{
    return field(code, 24, 21) <= 4;
}

static void data_processing(instruction *in, uint32_t code, operand second)
{
    static const uint8_t ops[16] = {OP_AND, OP_BIC, OP_ORR, OP_ORN, OP_EOR, OP_NOP, OP_NOP, OP_NOP,
                                    OP_ADD, OP_NOP, OP_ADC, OP_SBC, OP_NOP, OP_SUB, OP_RSB, OP_NOP};
    opcode op = ops[field(code, 24, 21)];
    bool can_compare = op == OP_AND || op == OP_EOR || op == OP_ADD || op == OP_SUB;
    bool can_move = op == OP_ORR || op == OP_ORN;
    unsigned rd = can_compare && SETS_FLAGS && RD == PC ? DISCARD : RD;
    emit_alu(in, op + SETS_FLAGS, rd, can_move ? or_zero(RN) : RN, second);
    in->unpredictable = op == OP_NOP;
}

static void with_shifted_register(instruction *in, uint32_t code)
{
    if (SETS_FLAGS && is_logical(code)) { /* the shift gives the carry */
        emit_shift(in, TEMP, RM, field(code, 5, 4), IMM5, true);
        data_processing(in, code, plain(TEMP));
    } else {
        data_processing(in, code, shifted(in, RM, field(code, 5, 4), IMM5));
    }
}

static void move_shifted(instruction *in, uint32_t code)
{
    emit_shift(in, RD, RM, field(code, 5, 4), IMM5, SETS_FLAGS);
}

static void pack_halfwords(instruction *in, uint32_t code)
{
    bool top_from_rn = code & BIT(5);
    operand half = {RM, (top_from_rn ? IMM5 : -IMM5) & 31, top_from_rn ? 0xFFFF : 0xFFFF0000};
    if (IMM5 > 16 || (top_from_rn && IMM5 == 0)) { /* a rotation would bring in other bits */
        emit_shift(in, TEMP, RM, top_from_rn ? ASR : LSL, IMM5, false);
        half = (operand){TEMP, 0, half.mask};
    }
    emit_alu(in, OP_INSERT, RD, RN, half);
}

static void with_modified_constant(instruction *in, uint32_t code)
{
    static const uint32_t repeats[] = {1, 0x00010001, 0x01000100, 0x01010101};
    uint32_t value = __builtin_rotateright32(IMM8 | 0x80, IMM12 >> 7);
    if (IMM12 < 0x400) {
        value = IMM8 * repeats[IMM12 >> 8];
    } else if (SETS_FLAGS && is_logical(code)) {
        emit(in, OP_SET_CARRY, DISCARD, ZERO, ZERO)->imm = value >> 31;
    }
    data_processing(in, code, constant(value));
}

static void add_wide(instruction *in, uint32_t code)
{
    uint32_t step = signed_offset(IMM12, !(code & BIT(23)));
    emit_alu(in, OP_ADD, RD, or_zero(RN), constant(step + (RN == PC ? literal_base(in) : 0)));
}

static void move_halfword(instruction *in, uint32_t code)
{
    uint32_t half = RN << 12 | IMM12;
    if (code & BIT(23)) {
        emit_alu(in, OP_AND, RD, RD, constant(0xFFFF));
        emit_alu(in, OP_ORR, RD, RD, constant(half << 16));
    } else {
        emit_move(in, RD, constant(half));
    }
}

static void saturate(instruction *in, uint32_t code)
{
    bool right = code & BIT(21);
    bool halves = right && IMM5 == 0;
    unsigned source = RN;
    if (IMM5 > 0) {
        emit_shift(in, TEMP, RN, right ? ASR : LSL, IMM5, false);
        source = TEMP;
    }
    micro *m = emit(in, halves ? OP_SATURATE16 : OP_SATURATE, RD, source, ZERO);
    m->imm = BIT(field(code, 4, 0)) - 1;
    m->option = !(code & BIT(23));
    in->unpredictable = halves && code & BIT(4);
}

static void extract_field(instruction *in, uint32_t code)
{
    unsigned width = field(code, 4, 0) + 1;
    emit_extend(in, RD, ZERO, (operand){RN, IMM5, UINT32_MAX >> (32 - width)}, !(code & BIT(23)));
    in->unpredictable = IMM5 + width > 32;
}

static void insert_field(instruction *in, uint32_t code)
{
    unsigned top = field(code, 4, 0);
    uint32_t mask = UINT32_MAX >> (31 - top) & UINT32_MAX << IMM5;
    emit_alu(in, OP_INSERT, RD, RD, (operand){or_zero(RN), -IMM5 & 31, mask});
    in->unpredictable = top < IMM5;
}

static void shift_by_register(instruction *in, uint32_t code)
{
    emit(in, OP_LSL_BY + field(code, 22, 21), RD, RN, RM)->option = SETS_FLAGS;
}

static void extend_and_add(instruction *in, uint32_t code)
{
    enum { HALFWORD, TWO_BYTES, BYTE };
    unsigned form = field(code, 22, 21);
    bool is_signed = !(code & BIT(20));
    operand bits = {RM, 8 * field(code, 5, 4), form == BYTE ? 0xFF : 0xFFFF};
    if (form == TWO_BYTES) {
        bits.mask = 0x00FF00FF;
        emit_alu(in, is_signed ? OP_SXTAB16 : OP_UXTAB16, RD, or_zero(RN), bits);
    } else {
        emit_extend(in, RD, or_zero(RN), bits, is_signed);
    }
    in->unpredictable = form > BYTE;
}

static void parallel(instruction *in, uint32_t code)
{
    unsigned lanes = field(code, 22, 20);
    unsigned arithmetic = field(code, 6, 4);
    opcode op = OP_PARALLEL;
    if (lanes % 4 == ADD16 && arithmetic % 4 == WRAPPING) {
        op = (lanes == ADD16 ? OP_SADD16 : OP_SSUB16) + (arithmetic == UNSIGNED);
    }
    micro *m = emit(in, op, RD, RN, RM);
    m->option = lanes;
    m->shift = arithmetic;
    in->unpredictable = lanes % 4 == 3 || arithmetic % 4 == 3;
}

static void add_saturating(instruction *in, uint32_t code)
{
    bool doubles = code & BIT(4);
    if (doubles) {
        emit(in, OP_QADD, TEMP, RN, RN);
    }
    emit(in, code & BIT(5) ? OP_QSUB : OP_QADD, RD, RM, doubles ? TEMP : RN);
}

static void unary(instruction *in, uint32_t code)
{
    static const uint8_t reversals[] = {OP_REV, OP_REV16, OP_RBIT, OP_REVSH};
    emit(in, code & BIT(21) ? OP_CLZ : reversals[field(code, 5, 4)], RD, ZERO, RM);
    in->unpredictable = RN != RM;
}

static void select_bytes(instruction *in, uint32_t code)
{
    emit(in, OP_SEL, RD, RN, RM);
}

/* ---- Multiplication and division ---- */

static micro *emit_product(instruction *in, uint32_t code, opcode op, unsigned rd, unsigned ra)
{
    micro *m = emit(in, op, rd, RN, RM);
    m->ra = ra;
    m->option = 16 * field(code, 5, 5);
    m->shift = 16 * field(code, 4, 4);
    return m;
}

static void multiply(instruction *in, uint32_t code)
{
    static const uint8_t ops[] = {OP_MLA,   OP_SMLAXY, OP_SMLAD, OP_SMLAW,
                                  OP_SMLSD, OP_SMMLA,  OP_SMMLS, OP_USADA8};
    static const uint8_t forms[] = {2, 4, 2, 2, 2, 2, 2, 1};
    unsigned group = field(code, 22, 20);
    opcode op = group == 0 && code & BIT(4) ? OP_MLS : ops[group];
    unsigned ra = op == OP_MLS || op == OP_SMMLS ? RT : or_zero(RT);
    emit_product(in, code, op, RD, ra)->imm = field(code, 4, 4) << 31; /* SMMLAR's rounding */
    in->unpredictable = field(code, 7, 4) >= forms[group];
}

static void multiply_long(instruction *in, uint32_t code)
{
    opcode op = OP_NOP;
    switch (field(code, 22, 20) << 4 | field(code, 7, 4)) {
    case 0x00: op = OP_SMULL; break;
    case 0x20: op = OP_UMULL; break;
    case 0x40: op = OP_SMLAL; break;
    case 0x48 ... 0x4B: op = OP_SMLALXY; break;
    case 0x4C ... 0x4D: op = OP_SMLALD; break;
    case 0x5C ... 0x5D: op = OP_SMLSLD; break;
    case 0x60: op = OP_UMLAL; break;
    case 0x66: op = OP_UMAAL; break;
    default: break;
    }
    emit_product(in, code, op, RT, RD);
    in->written |= BIT(RD);
    in->unpredictable = op == OP_NOP || RT == RD;
}

static void divide(instruction *in, uint32_t code)
{
    emit(in, code & BIT(21) ? OP_UDIV : OP_SDIV, RD, RN, RM);
    in->kind = KIND_DIVIDE;
}

/* ---- Memory ---- */

static void access_many(instruction *in, uint32_t code)
{
    bool write_back = code & BIT(21);
    emit_many(in, LOADS, RN, 0, field(code, 15, 0), code & BIT(24), write_back);
    in->unpredictable |= code & BIT(SP) || (write_back && code & BIT(RN));
}

static void access_pair(instruction *in, uint32_t code)
{
    uint32_t step = signed_offset(4 * IMM8, code & BIT(23));
    bool write_back = code & BIT(21);
    emit_pair(in, LOADS, RT, RD, (location){RN, ZERO, 0, code & BIT(24) ? step : 0});
    if (write_back) {
        emit_write_back(in, RN, step);
    }
    in->kind = LOADS ? KIND_LOAD_MANY : KIND_STORE_MANY;
    in->unpredictable = (write_back && (RN == RT || RN == RD)) || (LOADS ? RT == RD : RN == PC);
}

static void access_exclusively(instruction *in, uint32_t code)
{
    bool word = !(code & BIT(23));
    bool halfword = code & BIT(4);
    location at = {RN, ZERO, 0, word ? 4 * IMM8 : 0};
    opcode narrow_load = halfword ? OP_LDRH : OP_LDRB;
    if (LOADS) {
        emit_access(in, word ? OP_LDR : narrow_load, RT, at)->option = MUST_ALIGN;
        emit_move(in, EXCLUSIVE, constant(1));
    } else {
        unsigned status = word ? RD : RM;
        micro *m = emit_access(in, OP_STREX, RT, at);
        m->rd = status;
        m->shift = word ? 4 : 1 + halfword;
        m->option = MUST_ALIGN;
        in->kind = KIND_LOAD; /* it waits for its status */
        in->words = 2;
        in->written = BIT(status) | BIT(RT);
        in->unpredictable = status == SP || status == RN || status == RT;
    }
    in->unpredictable |= RN == PC || RT == SP;
}

static void table_branch(instruction *in, uint32_t code)
{
    bool halfwords = code & BIT(4);
    location entry = {or_zero(RN), RM, halfwords, RN == PC ? pc_value(in) : 0};
    emit_access(in, halfwords ? OP_LDRH : OP_LDRB, TEMP, entry);
    micro *jump = emit_jump(in, TEMP, false);
    jump->shift = 1;
    jump->imm = pc_value(in);
    in->kind = KIND_TABLE;
}

static void access_single(instruction *in, uint32_t code)
{
    static const uint8_t ops[16] = {OP_STRB, OP_LDRB, OP_STRH, OP_LDRH,  OP_STR, OP_LDR,
                                    OP_NOP,  OP_NOP,  OP_NOP,  OP_LDRSB, OP_NOP, OP_LDRSH,
                                    OP_NOP,  OP_NOP,  OP_NOP,  OP_NOP};
    opcode op = ops[field(code, 24, 24) << 3 | field(code, 22, 20)];
    location at = {RN, ZERO, 0, 0};
    uint32_t step = signed_offset(IMM8, code & BIT(9));
    bool write_back = false;
    if (RN == PC || code & BIT(23)) {
        at.offset = signed_offset(field(code, 11, 0), code & BIT(23));
    } else if (field(code, 11, 6) == 0) {
        at.index = RM;
        at.shift = field(code, 5, 4);
    } else {
        write_back = code & BIT(8);
        at.offset = code & BIT(10) ? step : 0;
        bool unprivileged = field(code, 10, 8) == 6;
        in->unpredictable =
            !(code & BIT(11)) || !(write_back || code & BIT(10)) || (unprivileged && RT == PC);
    }
    in->unpredictable |= op == OP_NOP || (!LOADS && RN == PC) || (write_back && RN == RT);

    bool to_pc = LOADS && RT == PC;
    if (to_pc && op != OP_LDR) { /* a preload hint */
        in->unpredictable |= write_back;
        in->pointers = BIT(at.base) | BIT(at.index);
        return;
    }
    emit_access(in, op, to_pc ? TEMP : RT, at)->option = to_pc ? MUST_ALIGN : 0;
    if (write_back) {
        emit_write_back(in, RN, step);
    }
    if (to_pc) {
        emit_jump(in, TEMP, true);
    }
}

/* ---- Control ---- */

static void branch(instruction *in, uint32_t code)
{
    uint32_t sign = field(code, 26, 26);
    uint32_t offset = sign << 24 | (field(code, 13, 13) == sign) << 23 |
                      (field(code, 11, 11) == sign) << 22 | field(code, 25, 16) << 12 |
                      field(code, 10, 0) << 1;
    if (code & BIT(14)) {
        emit_link(in);
    }
    emit_branch(in, OP_B, sign_extend(offset, 25));
}

static void branch_if(instruction *in, uint32_t code)
{
    uint32_t offset = field(code, 26, 26) << 20 | field(code, 11, 11) << 19 |
                      field(code, 13, 13) << 18 | field(code, 21, 16) << 12 |
                      field(code, 10, 0) << 1;
    emit_branch_if(in, field(code, 25, 22), sign_extend(offset, 21));
}

enum { SYSTEM_LAST_APSR = 3, SYSTEM_IPSR = 5, SYSTEM_MSP = 8, SYSTEM_PRIMASK = 16 };

static void write_special(instruction *in, uint32_t code)
{
    in->kind = KIND_SYSTEM;
    if (IMM8 <= SYSTEM_LAST_APSR) {
        unsigned flags = cpu.is_m4 ? APSR_NZCV | APSR_Q : APSR_NZCV;
        emit(in, OP_WRITE_APSR, DISCARD, RN, ZERO)->option =
            (code & BIT(11) ? flags : 0) | (code & BIT(10) ? APSR_GE : 0);
    } else if (IMM8 == SYSTEM_MSP) {
        emit_move(in, SP, plain(RN));
    } else if (IMM8 == SYSTEM_PRIMASK) {
        emit_alu(in, OP_AND, PRIMASK, RN, constant(1));
    } else {
        emit_fault(in, UNSUPPORTED);
    }
}

static void read_special(instruction *in, uint32_t code)
{
    in->kind = KIND_SYSTEM;
    switch (IMM8) {
    case 0 ... SYSTEM_LAST_APSR: emit(in, OP_READ_APSR, RD, ZERO, ZERO); break;
    case SYSTEM_IPSR: emit_move(in, RD, constant(0)); break;
    case SYSTEM_MSP: emit_move(in, RD, plain(SP)); break;
    case SYSTEM_PRIMASK: emit_move(in, RD, plain(PRIMASK)); break;
    default: emit_fault(in, UNSUPPORTED);
    }
}

static void hint(instruction *in, uint32_t code)
{
    emit_hint(in, IMM8);
}

static void barrier(instruction *in, uint32_t code)
{
    enum { CLREX = 2, DSB = 4, DMB = 5, ISB = 6 };
    unsigned op = field(code, 7, 4);
    in->kind = op == CLREX ? KIND_ALU : KIND_SYSTEM;
    in->unpredictable = op != CLREX && (op < DSB || op > ISB);
    if (op == CLREX) {
        emit_move(in, EXCLUSIVE, constant(0));
    } else if (op == ISB) {
        emit(in, OP_ISB, DISCARD, ZERO, ZERO);
        in->pauses = true;
    }
}

const encoding_group wide_groups[] = {
    {0xFFEF8000, 0xEA4F0000, move_shifted},
    {0xFFF08010, 0xEAC00000, pack_halfwords},
    {0xFE008000, 0xEA000000, with_shifted_register},
    {0xFA008000, 0xF0000000, with_modified_constant},
    {0xFBF08000, 0xF2000000, add_wide},
    {0xFBF08000, 0xF2A00000, add_wide},
    {0xFB708000, 0xF2400000, move_halfword},
    {0xFF508020, 0xF3000000, saturate},
    {0xFF708020, 0xF3400000, extract_field},
    {0xFFF08020, 0xF3600000, insert_field},
    {0xFF80F0F0, 0xFA00F000, shift_by_register},
    {0xFF80F0C0, 0xFA00F080, extend_and_add},
    {0xFF80F080, 0xFA80F000, parallel},
    {0xFFF0F0C0, 0xFA80F080, add_saturating},
    {0xFFF0F0C0, 0xFA90F080, unary},
    {0xFFF0F0F0, 0xFAA0F080, select_bytes},
    {0xFFF0F0F0, 0xFAB0F080, unary},

    {0xFF800000, 0xFB000000, multiply},
    {0xFFD0F0F0, 0xFB90F0F0, divide},
    {0xFF800000, 0xFB800000, multiply_long},

    {0xFFC00000, 0xE8800000, access_many},
    {0xFFC00000, 0xE9000000, access_many},
    {0xFFF00000, 0xE8400000, access_exclusively},
    {0xFFF00F00, 0xE8500F00, access_exclusively},
    {0xFFF00FE0, 0xE8C00F40, access_exclusively},
    {0xFFF00FEF, 0xE8D00F4F, access_exclusively},
    {0xFFF0FFE0, 0xE8D0F000, table_branch},
    {0xFF400000, 0xE9400000, access_pair},
    {0xFF600000, 0xE8600000, access_pair},
    {0xFE000000, 0xF8000000, access_single},

    {0xFFF0F300, 0xF3808000, write_special},
    {0xFFFFF000, 0xF3EF8000, read_special},
    {0xFFFFFF00, 0xF3AF8000, hint},
    {0xFFFFFF00, 0xF3BF8F00, barrier},
    {0xFB80D000, 0xF3808000, decode_undefined},
    {0xF800D000, 0xF0008000, branch_if},
    {0xF8009000, 0xF0009000, branch},

    {0xFC000E00, 0xEC000A00, decode_coprocessor},
    {0, 0, decode_undefined},
};
