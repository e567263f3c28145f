/* The FPU's moves, loads and stores, which is all that integer kernels use of it. */
#include "cpu/decode.h"

#define RN        field(code, 19, 16)
#define RT        field(code, 15, 12)
#define IS_DOUBLE field(code, 8, 8)
#define TO_CORE   field(code, 20, 20) /* or from memory */

/* The first single register that a four-bit field and its extra bit name. */
static unsigned fpu_register(instruction *in, uint32_t code, unsigned at, unsigned extra_at)
{
    bool extra = code & BIT(extra_at);
    in->unpredictable |= IS_DOUBLE && extra; /* there are only 16 D registers */
    return S0 + 2 * field(code, at + 3, at) + (extra && !IS_DOUBLE);
}

static void emit_transfer(instruction *in, uint32_t code, unsigned core, unsigned fpu)
{
    emit_move(in, TO_CORE ? core : fpu, plain(TO_CORE ? fpu : core));
}

static void move_two(instruction *in, uint32_t code)
{
    unsigned first = fpu_register(in, code, 0, 5);
    emit_transfer(in, code, RT, first);
    emit_transfer(in, code, RN, first + 1);
    in->words = 2;
    in->unpredictable |= first + 1 == REGISTER_COUNT || (TO_CORE && RT == RN);
}

static void move_one(instruction *in, uint32_t code)
{
    bool upper_half = code & BIT(21);
    emit_transfer(in, code, RT, fpu_register(in, code, 16, 7) + upper_half);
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
    emit_move(in, fpu_register(in, code, 12, 22), plain(fpu_register(in, code, 0, 5)));
}

static void move_constant(instruction *in, uint32_t code)
{
    uint32_t byte = RN << 4 | field(code, 3, 0);
    uint32_t exponent = byte & BIT(6) ? 0x3E000000 : 0x40000000;
    uint32_t value = byte >> 7 << 31 | exponent | field(byte, 5, 0) << 19;
    emit_move(in, fpu_register(in, code, 12, 22), constant(value));
}

static void access_single(instruction *in, uint32_t code)
{
    uint32_t size = 4 * field(code, 7, 0);
    location at = {RN, ZERO, 0, code & BIT(23) ? size : -size};
    unsigned first = fpu_register(in, code, 12, 22);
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
    unsigned first = fpu_register(in, code, 12, 22);
    unsigned words = field(code, 7, 0);
    if (words == 0 || first + words > REGISTER_COUNT || (IS_DOUBLE && words % 2)) {
        in->unpredictable = true;
    } else {
        uint32_t list = UINT32_MAX >> (32 - words);
        emit_many(in, TO_CORE, RN, first, list, code & BIT(24), code & BIT(21));
    }
}

static void arithmetic(instruction *in, uint32_t code)
{
    emit_fault(in, IS_DOUBLE ? UNDEFINED : UNSUPPORTED);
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
