#include "cpu/secrets.h"

#include "cpu/access.h"

enum { NZ = 1, C = 2, V = 4, Q = 8, GE = 16, NZCV = NZ | C | V, ALL_FLAGS = NZCV | Q | GE };

static bool secret[REGISTER_COUNT];
static unsigned secret_flags;

/* NULL outside memory, where devices are public and anything else is about to fault. */
static uint8_t *marks_of(uint32_t address, uint32_t count)
{
    uint8_t *bytes = locate(address, count);
    return bytes ? bytes + regions[address >> 24].readable : NULL;
}

void mark_memory(uint32_t address, uint32_t count, bool is_secret)
{
    uint8_t *marks = marks_of(address, count);
    for (uint32_t i = 0; marks && i < count; i++) {
        marks[i] = is_secret;
    }
}

static bool holds_secret(uint32_t address, uint32_t count)
{
    const uint8_t *marks = marks_of(address, count);
    bool any = false;
    for (uint32_t i = 0; marks && i < count; i++) {
        any |= marks[i];
    }
    return any;
}

void mark_register(unsigned index, bool is_secret)
{
    secret[index] = is_secret;
}

void clear_register_marks(void)
{
    memset(secret, 0, sizeof secret);
    secret_flags = 0;
}

static void leak_if(bool is_secret, leak_kind kind, const micro *m)
{
    if (is_secret) {
        host_leaked(kind, account_of(m)->address);
    }
}

static void mark_flags(unsigned flags, bool is_secret)
{
    secret_flags = is_secret ? secret_flags | flags : secret_flags & ~flags;
}

static bool is_secret_condition(unsigned condition)
{
    static const uint8_t flags_read[] = {NZ, C, NZ, V, NZ | C, NZ | V, NZ | V, 0};
    return secret_flags & flags_read[condition >> 1];
}

/* ---- Memory ---- */

static void follow_access(const micro *m)
{
    const bool by_secret = secret[m->rn] || (m->op < OP_STREX && secret[m->rm]);
    leak_if(by_secret, LEAK_ADDRESS, m);
    word_move moves[MAX_WORD_MOVES];
    const unsigned count = moves_of(m, moves);
    for (const word_move *move = moves; move < moves + count; move++) {
        if (move->loads) {
            secret[move->reg] = by_secret || holds_secret(move->address, move->size);
        } else {
            mark_memory(move->address, move->size, by_secret || secret[move->reg]);
        }
    }
    if (m->op == OP_STREX) {
        secret[m->rd] = false;
    }
}

/* ---- Computation ---- */

typedef struct {
    uint8_t reads, writes;
    uint8_t may_write; /* or leave as they were */
} flag_use;

static flag_use flags_used_by(const micro *m)
{
    switch (m->op) {
    case OP_ANDS:
    case OP_BICS:
    case OP_ORRS:
    case OP_ORNS:
    case OP_EORS:
    case OP_MULS: return (flag_use){.writes = NZ};
    case OP_ADDS:
    case OP_SUBS:
    case OP_RSBS: return (flag_use){.writes = NZCV};
    case OP_ADC:
    case OP_SBC:
    case OP_RRX: return (flag_use){.reads = C};
    case OP_ADCS:
    case OP_SBCS: return (flag_use){.reads = C, .writes = NZCV};
    case OP_LEFTS:
    case OP_RIGHTS:
    case OP_ASRS: return (flag_use){.writes = NZ | C};
    case OP_RRXS: return (flag_use){.reads = C, .writes = NZ | C};
    case OP_LSL_BY ... OP_ROR_BY: /* a shift by nothing keeps the carry */
        if (!m->option) {
            return (flag_use){0};
        }
        return (flag_use){.writes = cpu.r[m->rm] & 0xFF ? NZ | C : NZ, .may_write = C};
    case OP_SET_CARRY: return (flag_use){.writes = C};
    case OP_SATURATE ... OP_QSUB:
    case OP_SMLAXY ... OP_SMLSD: return (flag_use){.may_write = Q};
    case OP_SEL: return (flag_use){.reads = GE};
    case OP_SADD16 ... OP_PARALLEL:
        return (flag_use){.writes = m->shift & (SATURATING | HALVING) ? 0 : GE};
    case OP_READ_APSR: return (flag_use){.reads = ALL_FLAGS};
    case OP_WRITE_APSR:
        return (flag_use){.writes = (m->option & APSR_NZCV ? NZCV : 0) |
                                    (m->option & APSR_Q ? Q : 0) | (m->option & APSR_GE ? GE : 0)};
    default: return (flag_use){0};
    }
}

/* x - x and x ^ x say nothing of x. */
static bool cancels_itself(const micro *m)
{
    bool subtracts = m->op == OP_EOR || m->op == OP_EORS || (m->op >= OP_SUB && m->op <= OP_RSBS);
    return subtracts && m->rn == m->rm && m->shift == 0 && m->imm == UINT32_MAX;
}

static void follow_computation(const micro *m)
{
    const flag_use flags = flags_used_by(m);
    const bool is_long = m->op >= OP_SMULL && m->op <= OP_SMLSLD;
    bool result = !cancels_itself(m) && (secret[m->rn] || secret[m->rm]);
    if (m->op != OP_SMULL && m->op != OP_UMULL) {
        result |= secret[m->ra] || (is_long && secret[m->rd]);
    }
    result |= (secret_flags & flags.reads) != 0;

    secret[m->rd] = result;
    if (is_long) {
        secret[m->ra] = result;
    }
    mark_flags(flags.writes | (result ? flags.may_write : 0), result);
}

void follow_secrets(const micro *m)
{
    switch (m->op) {
    case OP_LDR ... OP_STORE_MANY: follow_access(m); break;
    case OP_B_EQ ... OP_B_IF: leak_if(is_secret_condition(m->option), LEAK_BRANCH, m); break;
    case OP_CBZ ... OP_JUMP: leak_if(secret[m->rn] || secret[m->rm], LEAK_BRANCH, m); break;
    case OP_SKIP_UNLESS: leak_if(is_secret_condition(m->option), LEAK_IT_BLOCK, m); break;
    case OP_SDIV:
    case OP_UDIV: leak_if(secret[m->rn] || secret[m->rm], LEAK_DIVISION, m); /* fall through */
    default: follow_computation(m);
    }
}
