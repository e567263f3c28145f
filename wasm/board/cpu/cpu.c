#include "cpu/cpu.h"

#include "cpu/blocks.h"

processor cpu;

void cpu_reset(bool is_m4)
{
    forget_blocks();
    cpu = (processor){
        .r = {[LR] = UINT32_MAX, [ONES] = UINT32_MAX},
        .flags = flags_of_apsr(0),
        .end = 1,
        .cycles = cpu.cycles,
        .instructions = cpu.instructions,
        .is_m4 = is_m4,
    };
}

uint32_t read_apsr(nzcv flags)
{
    uint32_t apsr = (uint32_t)(flags.negative_if < 0) << 31 | (flags.zero_unless == 0) << 30 |
                    flags.c << 29 | flags.v << 28 | cpu.q << 27;
    for (unsigned lane = 0; lane < 4; lane++) {
        apsr |= (cpu.ge >> 8 * lane & 1) << (16 + lane);
    }
    return apsr;
}

nzcv flags_of_apsr(uint32_t apsr)
{
    return (nzcv){(int32_t)apsr, !(apsr & BIT(30)), field(apsr, 29, 29), field(apsr, 28, 28)};
}

uint32_t ge_of_apsr(uint32_t apsr)
{
    uint32_t ge = 0;
    for (unsigned lane = 0; lane < 4; lane++) {
        ge |= (apsr >> (16 + lane) & 1) * 0xFF << 8 * lane;
    }
    return ge;
}
