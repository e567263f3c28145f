/* What the instructions compute, where C has no operator for it. */
#ifndef ARITHMETIC_H
#define ARITHMETIC_H

#include "cpu/micro.h"

#define rotate_right __builtin_rotateright32

/* ---- Flags ---- */

ALWAYS_INLINE uint32_t set_nz(nzcv *flags, uint32_t result)
{
    flags->negative_if = (int32_t)result;
    flags->zero_unless = result;
    return result;
}

ALWAYS_INLINE uint32_t add_with_flags(nzcv *flags, uint32_t x, uint32_t y, uint32_t carry)
{
    uint64_t wide = (uint64_t)x + y + carry;
    uint32_t sum = (uint32_t)wide;
    flags->c = wide >> 32;
    flags->v = ((x ^ sum) & (y ^ sum)) >> 31;
    return set_nz(flags, sum);
}

ALWAYS_INLINE bool holds(nzcv flags, unsigned condition)
{
    bool negative = flags.negative_if < 0;
    bool even_case = true;
    switch (condition >> 1) {
    case 0: even_case = !flags.zero_unless; break;
    case 1: even_case = flags.c; break;
    case 2: even_case = negative; break;
    case 3: even_case = flags.v; break;
    case 4: even_case = flags.c && flags.zero_unless; break;
    case 5: even_case = negative == flags.v; break;
    case 6: even_case = negative == flags.v && flags.zero_unless; break;
    default: return true;
    }
    return even_case != (condition & 1);
}

ALWAYS_INLINE uint32_t shift_by(nzcv *flags, opcode op, uint32_t x, uint8_t amount, bool set_flags)
{
    unsigned capped = amount < 33 ? amount : 33;
    uint32_t result = rotate_right(x, amount);
    uint32_t carry = result >> 31;
    if (op == OP_LSL_BY) {
        uint64_t wide = (uint64_t)x << capped;
        result = (uint32_t)wide;
        carry = wide >> 32 & 1;
    } else if (op != OP_ROR_BY) {
        int64_t wide = op == OP_ASR_BY ? (int64_t)(int32_t)x : (int64_t)x;
        result = (uint32_t)(wide >> capped);
        carry = wide * 2 >> capped & 1;
    }
    if (set_flags) {
        flags->c = amount ? carry : flags->c;
        set_nz(flags, result);
    }
    return result;
}

/* ---- Saturation ---- */

ALWAYS_INLINE int64_t clamp(int64_t x, int64_t low, int64_t high)
{
    if (x < low) {
        return low;
    }
    return x > high ? high : x;
}

ALWAYS_INLINE uint32_t saturate(int64_t x, int64_t high, bool is_signed)
{
    int64_t result = clamp(x, is_signed ? -high - 1 : 0, high);
    cpu.q |= result != x;
    return (uint32_t)result;
}

/* Wraps, but sets Q if it had to. */
ALWAYS_INLINE uint32_t accumulate(int64_t product, uint32_t accumulator)
{
    int64_t sum = product + (int32_t)accumulator;
    if (UNLIKELY(sum != (int32_t)sum)) {
        cpu.q = 1;
    }
    return (uint32_t)sum;
}

/* ---- Lanes ---- */

ALWAYS_INLINE int32_t half(uint32_t x, unsigned at)
{
    return (int16_t)(x >> at);
}

ALWAYS_INLINE uint32_t from_halves(uint32_t bottom, uint32_t top)
{
    return (bottom & 0xFFFF) | top << 16;
}

/* bottom x bottom + sign x top x top */
ALWAYS_INLINE int64_t dual_product(uint32_t x, uint32_t y, int sign)
{
    return (int64_t)(half(x, 0) * half(y, 0)) + sign * (half(x, 16) * half(y, 16));
}

ALWAYS_INLINE int32_t lane(uint32_t x, unsigned at, unsigned width, bool is_signed)
{
    uint32_t raised = x << (32 - width - at);
    return is_signed ? (int32_t)raised >> (32 - width) : (int32_t)(raised >> (32 - width));
}

ALWAYS_INLINE uint32_t parallel(uint32_t x, uint32_t y, unsigned lanes, unsigned arithmetic)
{
    const bool is_signed = !(arithmetic & UNSIGNED);
    const bool exchanges = lanes == ASX || lanes == SAX;
    const unsigned width = lanes == ADD8 || lanes == SUB8 ? 8 : 16;
    const int32_t mask = (1 << width) - 1;
    uint32_t result = 0;
    uint32_t ge = 0;
    for (unsigned at = 0; at < 32; at += width) {
        bool subtracts = (lanes >= SUB8) != (exchanges && at == 0);
        int32_t right = lane(y, exchanges ? 16 - at : at, width, is_signed);
        int32_t sum = lane(x, at, width, is_signed) + (subtracts ? -right : right);
        ge |= (uint32_t)(sum >= (is_signed || subtracts ? 0 : mask + 1) ? mask : 0) << at;
        if (arithmetic & SATURATING) {
            sum = (int32_t)(is_signed ? clamp(sum, ~(mask / 2), mask / 2) : clamp(sum, 0, mask));
        } else if (arithmetic & HALVING) {
            sum >>= 1;
        }
        result |= (uint32_t)(sum & mask) << at;
    }
    if (!(arithmetic & (SATURATING | HALVING))) {
        cpu.ge = ge;
    }
    return result;
}

ALWAYS_INLINE uint32_t sum_of_byte_differences(uint32_t x, uint32_t y)
{
    uint32_t sum = 0;
    for (unsigned at = 0; at < 32; at += 8) {
        sum += __builtin_abs(lane(x, at, 8, false) - lane(y, at, 8, false));
    }
    return sum;
}

ALWAYS_INLINE uint32_t magnitude(uint32_t x)
{
    return (int32_t)x < 0 ? -x : x;
}

#endif
