#include "cpu/lanes.h"

#include "cpu/arithmetic.h"

enum { N_LOW = 1, N_HIGH = 2, M_LOW = 4, M_HIGH = 8, A_LOW = 16, A_HIGH = 32, D_WORD = 192 };
enum { N_WORD = N_LOW | N_HIGH, M_WORD = M_LOW | M_HIGH, A_WORD = A_LOW | A_HIGH };
enum { LOWS = N_LOW | M_LOW | A_LOW, HIGHS = LOWS << 1 };

#define LOW_HALF  0x0000FFFFU
#define HIGH_HALF 0xFFFF0000U

static unsigned halves_of_rm(uint32_t bits)
{
    return (bits & LOW_HALF ? M_LOW : 0) | (bits & HIGH_HALF ? M_HIGH : 0);
}

/* A half that draws on both halves of rm has its own as its source, and the other as a spill. */
static lane_flow from_rm(flow_form form, unsigned low, unsigned high)
{
    return (lane_flow){
        .form = form,
        .low = low == M_WORD ? M_LOW : low,
        .high = high == M_WORD ? M_HIGH : high,
        .low_spill = low == M_WORD ? M_HIGH : 0,
        .high_spill = high == M_WORD ? M_LOW : 0,
    };
}

static lane_flow from_operand(flow_form form, const micro *m)
{
    return from_rm(form, halves_of_rm(__builtin_rotateleft32(m->imm & LOW_HALF, m->shift)),
                   halves_of_rm(__builtin_rotateleft32(m->imm & HIGH_HALF, m->shift)));
}

static lane_flow with_rn(lane_flow flow)
{
    flow.low |= N_LOW;
    flow.high |= N_HIGH;
    return flow;
}

static lane_flow from_all(flow_form form, unsigned sources)
{
    return (lane_flow){.form = form, .low = sources, .high = sources};
}

static bool moves_halves(const micro *m)
{
    return m->shift % 16 == 0 &&
           (m->imm == UINT32_MAX || m->imm == LOW_HALF || m->imm == HIGH_HALF);
}

static flow_form copy_if(bool copies)
{
    return copies ? FORM_COPY : FORM_OTHER;
}

/* Signed or not. */
static bool fits_a_half(uint32_t word)
{
    return word + 0x8000 < 0x18000;
}

static uint32_t operand_of(const micro *m)
{
    return rotate_right(cpu.r[m->rm], m->shift) & m->imm;
}

/* Putting two halves together takes nothing from the zeros or the sign beside them. A sum that has
 * a zero for an operand only looks like that. */
static bool packs(const micro *m, lane_flow *flow, bool adds)
{
    const uint32_t first = cpu.r[m->rn];
    const uint32_t second = operand_of(m);
    const flow_form form = copy_if(moves_halves(m));
    if (m->rn == ZERO || m->rm == ONES || (adds && (!first || !second || !moves_halves(m)))) {
        return false;
    }
    if (fits_a_half(first) && !(second & LOW_HALF)) {
        *flow = (lane_flow){.form = form, .low = N_LOW, .high = flow->high & M_WORD};
        return true;
    }
    if (!(first & LOW_HALF) && fits_a_half(second)) {
        *flow = (lane_flow){.form = form, .low = flow->low & M_WORD, .high = N_HIGH};
        return true;
    }
    return false;
}

/* Taking a word's signed low half from it leaves the high half, with its borrow repaid. */
static bool unpacks(const micro *m)
{
    const uint32_t first = cpu.r[m->rn];
    const uint32_t second = operand_of(m);
    return m->rm != ONES && !fits_a_half(first) && second == (uint32_t)(int16_t)first;
}

static lane_flow of_or(const micro *m)
{
    lane_flow flow = with_rn(from_operand(copy_if(m->rn == ZERO && moves_halves(m)), m));
    packs(m, &flow, false);
    return flow;
}

static lane_flow of_and(const micro *m)
{
    const uint32_t kept = m->rm == ONES ? m->imm : UINT32_MAX;
    lane_flow flow = with_rn(from_operand(copy_if(m->rm == ONES && moves_halves(m)), m));
    flow.low = kept & LOW_HALF ? flow.low : 0;
    flow.high = kept & HIGH_HALF ? flow.high : 0;
    return flow;
}

/* What the operand multiplies rm by, or 0 if that is not a small whole number. */
static int weight_of_operand(const micro *m)
{
    const unsigned left = -m->shift & 31;
    if (m->rm == ONES || moves_halves(m)) {
        return 1;
    }
    return left < 4 && m->imm == UINT32_MAX << left ? 1 << left : 0;
}

static lane_flow of_sum(const micro *m, int rn_sign, int rm_sign)
{
    if (m->rn == ZERO && rm_sign > 0) { /* an extension or a field */
        return of_or(m);
    }
    if (rm_sign < 0 && unpacks(m)) {
        return (lane_flow){.form = FORM_OTHER, .high = N_HIGH};
    }
    const int weight = weight_of_operand(m);
    lane_flow flow = with_rn(from_operand(weight ? FORM_SUM : FORM_OTHER, m));
    if (rn_sign + rm_sign < 2 || !packs(m, &flow, true)) {
        flow.high_spill |= flow.low;
        flow.rn_weight = (int8_t)rn_sign;
        flow.rm_weight = (int8_t)(rm_sign * weight);
    }
    return flow;
}

static lane_flow of_signed_field(const micro *m)
{
    lane_flow flow = of_sum(m, 1, 1);
    flow.high |= flow.low & M_WORD;
    return flow;
}

static lane_flow of_insertion(const micro *m)
{
    lane_flow flow = from_operand(copy_if(moves_halves(m)), m);
    flow.low |= ~m->imm & LOW_HALF ? N_LOW : 0;
    flow.high |= ~m->imm & HIGH_HALF ? N_HIGH : 0;
    return flow;
}

static lane_flow of_parallel(int rm_sign)
{
    return (lane_flow){FORM_LANE_SUM, N_LOW | M_LOW, N_HIGH | M_HIGH, 0, 0, 1, (int8_t)rm_sign};
}

/* A small factor scales two lanes apart, and a large one mixes the low lane into the high. */
static lane_flow of_product(const micro *m)
{
    const unsigned mixed =
        (fits_a_half(cpu.r[m->rm]) ? 0 : N_LOW) | (fits_a_half(cpu.r[m->rn]) ? 0 : M_LOW);
    return (lane_flow){FORM_PRODUCT, LOWS, HIGHS | mixed, .high_spill = LOWS};
}

static lane_flow of_half_product(unsigned factors)
{
    return (lane_flow){FORM_PRODUCT, factors | A_LOW, factors | A_HIGH, .high_spill = A_LOW};
}

/* A result that fits a half may be going into the low lane of two. */
static lane_flow of_word_by_half(const micro *m, unsigned rm_half)
{
    const int64_t product = (int64_t)(int32_t)cpu.r[m->rn] * half(cpu.r[m->rm], m->shift);
    lane_flow flow = of_half_product(N_WORD | rm_half);
    if (fits_a_half(product >> 16) && !fits_a_half(cpu.r[m->ra])) {
        flow.high = A_HIGH;
    }
    return flow;
}

/* A shift by a register takes rn, where one by a constant takes rm. */
static lane_flow of_shift_by_register(const micro *m)
{
    const unsigned amount = cpu.r[m->rm] & 31;
    micro constant = {.shift = amount,
                      .imm = m->op == OP_ROR_BY ? UINT32_MAX : UINT32_MAX >> amount};
    if (m->op == OP_LSL_BY) {
        constant = (micro){.shift = -amount & 31, .imm = UINT32_MAX << amount};
    }
    const lane_flow flow = from_operand(FORM_OTHER, &constant);
    const unsigned sign = m->op == OP_ASR_BY ? N_HIGH : 0;
    return (lane_flow){FORM_OTHER, flow.low >> 2 | M_LOW, flow.high >> 2 | M_LOW | sign,
                       .low_spill = flow.low_spill >> 2, .high_spill = flow.high_spill >> 2};
}

lane_flow lanes_of(const micro *m)
{
    const unsigned rn_half = m->option ? N_HIGH : N_LOW;
    const unsigned rm_half = m->shift ? M_HIGH : M_LOW;
    const lane_flow halves_apart = {FORM_OTHER, LOWS, .high = HIGHS};
    switch (m->op) {
    case OP_AND ... OP_ANDS: return of_and(m);
    case OP_ORR ... OP_ORRS:
    case OP_LEFTS ... OP_RIGHTS: return of_or(m);
    case OP_BIC ... OP_BICS:
    case OP_ORN ... OP_EORS:
    case OP_SXTAB16 ... OP_UXTAB16: return with_rn(from_operand(FORM_OTHER, m));
    case OP_ADD ... OP_ADCS: return of_sum(m, 1, 1);
    case OP_SUB ... OP_SBCS: return of_sum(m, 1, -1);
    case OP_RSB ... OP_RSBS: return of_sum(m, -1, 1);
    case OP_ASR ... OP_ASRS:
        return from_rm(copy_if(m->shift == 15), m->shift < 15 ? M_WORD : M_HIGH, M_HIGH);
    case OP_LSL_BY ... OP_ROR_BY: return of_shift_by_register(m);
    case OP_INSERT: return of_insertion(m);
    case OP_ADD_SIGNED: return of_signed_field(m);
    case OP_REV: return from_rm(FORM_OTHER, M_HIGH, M_LOW);
    case OP_REV16:
    case OP_SATURATE16:
    case OP_SEL: return halves_apart;
    case OP_SADD16 ... OP_UADD16: return of_parallel(1);
    case OP_SSUB16 ... OP_USUB16: return of_parallel(-1);
    case OP_PARALLEL:
        if (m->option == ASX || m->option == SAX) {
            return (lane_flow){FORM_OTHER, N_LOW | M_HIGH, .high = N_HIGH | M_LOW};
        }
        return halves_apart;
    case OP_MLA ... OP_MULS: return of_product(m);
    case OP_SMLAXY: return of_half_product(rn_half | rm_half);
    case OP_SMLAW: return of_word_by_half(m, rm_half);
    case OP_SMLAD ... OP_SMMLS: return from_all(FORM_PRODUCT, N_WORD | M_WORD | A_WORD);
    case OP_SMULL ... OP_UMULL: return from_all(FORM_PRODUCT, N_WORD | M_WORD);
    case OP_SMLALXY: return from_all(FORM_PRODUCT, rn_half | rm_half | A_WORD | D_WORD);
    case OP_SMLAL ... OP_UMAAL:
    case OP_SMLALD ... OP_SMLSLD: return from_all(FORM_PRODUCT, N_WORD | M_WORD | A_WORD | D_WORD);
    default: return from_all(FORM_OTHER, N_WORD | M_WORD | A_WORD);
    }
}
