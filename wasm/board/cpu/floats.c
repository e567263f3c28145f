#include "cpu/floats.h"

#include "cpu/blocks.h"

#include <math.h>
#include <string.h>

#define QUIET       BIT(22)
#define DEFAULT_NAN 0x7FC00000
#define FPSCR_MODES 0x03C00000

static float float_of(uint32_t bits)
{
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static uint32_t bits_of(float value)
{
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* WebAssembly may give any NaN. ARM gives the first signalling operand, or else the first quiet. */
static uint32_t nan_from(const micro *m)
{
    const uint32_t operands[] = {cpu.r[m->ra], cpu.r[m->rn], cpu.r[m->rm]};
    const float x = float_of(operands[1]);
    const float y = float_of(operands[2]);
    uint32_t quiet = 0;
    for (unsigned i = 0; i < 3; i++) {
        if (isnan(float_of(operands[i]))) {
            if (!(operands[i] & QUIET)) {
                return operands[i] | QUIET;
            }
            quiet = quiet ? quiet : operands[i];
        }
    }
    bool multiplies_infinity_by_zero = (isinf(x) && y == 0) || (x == 0 && isinf(y));
    return quiet && !multiplies_infinity_by_zero ? quiet : DEFAULT_NAN;
}

/* Emscripten's fmaf rounds twice. Rounding the double to odd first makes the second one harmless.
 */
static float fused(float x, float y, float addend)
{
    const double product = (double)x * y;
    double sum = product + addend;
    const double added = sum - product;
    const double error = (product - (sum - added)) + (addend - added);
    uint64_t bits = 0;
    memcpy(&bits, &sum, sizeof bits);
    if (isfinite(sum) && error != 0 && bits % 2 == 0) {
        sum = nextafter(sum, copysign(INFINITY, error));
    }
    return (float)sum;
}

static uint32_t comparison(float x, float y)
{
    enum { UNORDERED = 3, GREATER = 2, EQUAL = 6, LESS = 8 };
    if (isunordered(x, y)) {
        return UNORDERED;
    }
    if (x == y) {
        return EQUAL;
    }
    return x < y ? LESS : GREATER;
}

static uint32_t truncated(double value, double low, double high)
{
    return isnan(value) ? 0 : (uint32_t)(int64_t)fmin(fmax(value, low), high);
}

uint32_t compute_float(const micro *m)
{
    if (cpu.r[FPSCR] & FPSCR_MODES) {
        cpu.pc = account_of(m)->address;
        FAULT("Arithmetic with FPSCR at %x: only its default modes are modelled", cpu.r[FPSCR]);
    }
    const float x = float_of(cpu.r[m->rn]);
    const float y = float_of(cpu.r[m->rm]);
    const double scale = (double)(1ULL << m->shift);
    float result = 0;
    switch ((float_operation)m->option) {
    case FLOAT_ADD: result = x + y; break;
    case FLOAT_SUBTRACT: result = x - y; break;
    case FLOAT_MULTIPLY: result = x * y; break;
    case FLOAT_DIVIDE: result = x / y; break;
    case FLOAT_FUSE: result = fused(x, y, float_of(cpu.r[m->ra])); break;
    case FLOAT_ROOT: result = sqrtf(y); break;
    case FLOAT_ROUND: result = rintf(y); break;
    case FLOAT_COMPARE: return comparison(x, y) << 28 | field(cpu.r[m->ra], 27, 0);
    case FLOAT_FROM_UNSIGNED: result = (float)(cpu.r[m->rm] / scale); break;
    case FLOAT_FROM_SIGNED: result = (float)((int32_t)cpu.r[m->rm] / scale); break;
    case FLOAT_TO_UNSIGNED: return truncated(y * scale, 0, m->imm);
    case FLOAT_TO_SIGNED: return truncated(y * scale, -1.0 - m->imm, m->imm);
    }
    return isnan(result) ? nan_from(m) : bits_of(result);
}
