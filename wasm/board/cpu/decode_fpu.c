/* The FPU's encodings, as in chapter A6 of the ARMv7-M Architecture Reference Manual. */
#include "cpu/decode.h"
#include "cpu/floats.h"

#define RN        field(code, 19, 16)
#define RT        field(code, 15, 12)
#define IS_DOUBLE field(code, 8, 8)
#define TO_CORE   field(code, 20, 20) /* or from memory */

#define SD fpu_register(in, code, 12, 22)
#define SN fpu_register(in, code, 16, 7)
#define SM fpu_register(in, code, 0, 5)

/* The first single register that a four-bit field and its extra bit name. */
static unsigned fpu_register(instruction *in, uint32_t code, unsigned at, unsigned extra_at)
{
    bool extra = code & BIT(extra_at);
    in->unpredictable |= IS_DOUBLE && extra; /* there are only 16 D registers */
    return S0 + 2 * field(code, at + 3, at) + (extra && !IS_DOUBLE);
}

/* ---- Moves, loads and stores ---- */

static void emit_transfer(instruction *in, uint32_t code, unsigned core, unsigned fpu)
{
    emit_move(in, TO_CORE ? core : fpu, plain(TO_CORE ? fpu : core));
}

static void move_two(instruction *in, uint32_t code)
{
    unsigned first = SM;
    emit_transfer(in, code, RT, first);
    emit_transfer(in, code, RN, first + 1);
    in->words = 2;
    in->unpredictable |= first + 1 == REGISTER_COUNT || (TO_CORE && RT == RN);
}

static void move_one(instruction *in, uint32_t code)
{
    bool upper_half = code & BIT(21);
    emit_transfer(in, code, RT, SN + upper_half);
    in->unpredictable |= upper_half && !IS_DOUBLE;
}

static void move_status(instruction *in, uint32_t code)
{
    const uint32_t implemented = 0xF7C0009F;
    if (!TO_CORE) {
        emit_alu(in, OP_AND, FPSCR, RT, constant(implemented));
    } else if (RT == PC) {
        emit(in, OP_WRITE_APSR, DISCARD, FPSCR, ZERO)->option = APSR_NZCV;
    } else {
        emit_move(in, RT, plain(FPSCR));
    }
}

static void move_within(instruction *in, uint32_t code)
{
    emit_move(in, SD, plain(SM));
}

static void move_constant(instruction *in, uint32_t code)
{
    uint32_t byte = RN << 4 | field(code, 3, 0);
    uint32_t exponent = byte & BIT(6) ? 0x3E000000 : 0x40000000;
    uint32_t value = byte >> 7 << 31 | exponent | field(byte, 5, 0) << 19;
    emit_move(in, SD, constant(value));
}

static void access_single(instruction *in, uint32_t code)
{
    uint32_t size = 4 * field(code, 7, 0);
    location at = {RN, ZERO, 0, code & BIT(23) ? size : -size};
    unsigned first = SD;
    if (IS_DOUBLE) {
        emit_pair(in, TO_CORE, first, first + 1, at);
        in->kind = TO_CORE ? KIND_LOAD : KIND_STORE;
    } else {
        emit_access(in, TO_CORE ? OP_LDR : OP_STR, first, at)->option = MUST_ALIGN;
    }
    in->unpredictable |= RN == PC && !TO_CORE;
}

static void access_many(instruction *in, uint32_t code)
{
    unsigned first = SD;
    unsigned words = field(code, 7, 0);
    if (words == 0 || first + words > REGISTER_COUNT || (IS_DOUBLE && words % 2)) {
        in->unpredictable = true;
    } else {
        uint32_t list = UINT32_MAX >> (32 - words);
        emit_many(in, TO_CORE, RN, first, list, code & BIT(24), code & BIT(21));
    }
}

/* ---- Arithmetic ---- */

static micro *emit_float(instruction *in, float_operation what, unsigned rd, unsigned rn,
                         unsigned rm)
{
    micro *added = emit(in, OP_FLOAT, rd, rn, rm);
    added->option = what;
    return added;
}

static unsigned negated_if(bool negates, instruction *in, unsigned rd, unsigned rn)
{
    if (negates) {
        emit_alu(in, OP_EOR, rd, rn, constant(FLOAT_SIGN));
    }
    return negates ? rd : rn;
}

static void accumulate(instruction *in, uint32_t code)
{
    unsigned addend = negated_if(code & BIT(20), in, SECOND_TEMP, SD);
    if (code & BIT(23)) {
        emit_float(in, FLOAT_FUSE, SD, negated_if(code & BIT(6), in, TEMP, SN), SM)->ra = addend;
    } else {
        emit_float(in, FLOAT_MULTIPLY, TEMP, SN, SM);
        emit_float(in, FLOAT_ADD, SD, addend, negated_if(code & BIT(6), in, TEMP, TEMP));
    }
    in->kind = KIND_FLOAT_ACCUMULATE;
}

static void multiply(instruction *in, uint32_t code)
{
    emit_float(in, FLOAT_MULTIPLY, SD, SN, SM);
    negated_if(code & BIT(6), in, SD, SD);
}

static void add_or_subtract(instruction *in, uint32_t code)
{
    emit_float(in, code & BIT(6) ? FLOAT_SUBTRACT : FLOAT_ADD, SD, SN, SM);
}

static void divide_or_root(instruction *in, uint32_t code)
{
    bool root = code & BIT(6);
    emit_float(in, root ? FLOAT_ROOT : FLOAT_DIVIDE, SD, root ? ZERO : SN, SM);
    in->kind = KIND_FLOAT_DIVIDE;
}

static void change_sign(instruction *in, uint32_t code)
{
    emit_alu(in, code & BIT(16) ? OP_EOR : OP_BIC, SD, SM, constant(FLOAT_SIGN));
}

static void compare(instruction *in, uint32_t code)
{
    emit_float(in, FLOAT_COMPARE, FPSCR, SD, code & BIT(16) ? ZERO : SM)->ra = FPSCR;
}

static void from_integer(instruction *in, uint32_t code)
{
    emit_float(in, code & BIT(7) ? FLOAT_FROM_SIGNED : FLOAT_FROM_UNSIGNED, SD, ZERO, SM);
}

static void to_integer(instruction *in, uint32_t code)
{
    bool is_signed = code & BIT(16);
    bool truncates = code & BIT(7);
    if (!truncates) {
        emit_float(in, FLOAT_ROUND, TEMP, ZERO, SM);
    }
    emit_float(in, FLOAT_TO_UNSIGNED + is_signed, SD, ZERO, truncates ? SM : TEMP)->imm =
        UINT32_MAX >> is_signed;
}

static void convert_fixed_point(instruction *in, uint32_t code)
{
    bool is_signed = !(code & BIT(16));
    unsigned width = code & BIT(7) ? 32 : 16;
    unsigned whole_bits = field(code, 3, 0) << 1 | field(code, 5, 5);
    uint32_t mask = UINT32_MAX >> (32 - width);
    micro *conversion = NULL;
    if (code & BIT(18)) {
        conversion = emit_float(in, FLOAT_TO_UNSIGNED + is_signed, SD, ZERO, SD);
    } else {
        emit_extend(in, TEMP, ZERO, (operand){SD, 0, mask}, is_signed);
        conversion = emit_float(in, FLOAT_FROM_UNSIGNED + is_signed, SD, ZERO, TEMP);
    }
    conversion->shift = width - whole_bits;
    conversion->imm = mask >> is_signed;
    in->unpredictable |= whole_bits > width;
}

static void convert_half_precision(instruction *in, uint32_t code)
{
    (void)code;
    emit_fault(in, UNSUPPORTED);
}

static void arithmetic(instruction *in, uint32_t code)
{
    static const encoding_group groups[] = {
        {0x00A00100, 0x00000000, accumulate},
        {0x00B00100, 0x00200000, multiply},
        {0x00B00100, 0x00300000, add_or_subtract},
        {0x00B00140, 0x00800000, divide_or_root},
        {0x00B00100, 0x00900000, accumulate},
        {0x00B00100, 0x00A00000, accumulate},
        {0x00BF01C0, 0x00B000C0, change_sign},
        {0x00BF01C0, 0x00B10040, change_sign},
        {0x00BF01C0, 0x00B100C0, divide_or_root},
        {0x00BE0140, 0x00B20040, convert_half_precision},
        {0x00BF0140, 0x00B40040, compare},
        {0x00BF016F, 0x00B50040, compare},
        {0x00BF0140, 0x00B80040, from_integer},
        {0x00BE0140, 0x00BC0040, to_integer},
        {0x00BA0140, 0x00BA0040, convert_fixed_point},
        {0, 0, decode_undefined},
    };
    (void)code;
    decode_by(groups, in);
}

void decode_coprocessor(instruction *in, uint32_t code)
{
    static const encoding_group groups[] = {
        {0x0FE000D0, 0x0C400010, move_two},      {0x0FC0007F, 0x0E000010, move_one},
        {0x0FEF01FF, 0x0EE10010, move_status},   {0x0FBF01D0, 0x0EB00040, move_within},
        {0x0FB001F0, 0x0EB00000, move_constant}, {0x0F200000, 0x0D000000, access_single},
        {0x0F800000, 0x0C800000, access_many},   {0x0FA00000, 0x0D200000, access_many},
        {0x0F000010, 0x0E000000, arithmetic},    {0, 0, decode_undefined},
    };
    if (cpu.fpu_on) {
        decode_by(groups, in);
    } else {
        emit_fault(in, FPU_OFF);
    }
    (void)code;
}
