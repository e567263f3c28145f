/* The two counters that firmware times with: the M4's DWT, and TIM2 counting up. */
#include "stm32/stm32.h"

enum { DWT_CTRL = 0x00, DWT_CYCCNT = 0x04 };
enum { TIM_CR1 = 0x00, TIM_EGR = 0x14, TIM_CNT = 0x24, TIM_PSC = 0x28, TIM_ARR = 0x2C };

#define DEMCR_TRACE BIT(24)
#define RUNNING     BIT(0) /* in DWT_CTRL and TIM_CR1 */
#define EGR_UPDATE  BIT(0)

static struct counter_registers {
    uint64_t cycle; /* at which both counts were right */
    uint32_t demcr, dwt_ctrl, dwt_count;
    uint32_t cr1, count, prescaler, prescaler_in_use, reload;
    uint64_t cycles_into_count;
} counters;

void counters_reset(void)
{
    counters = (struct counter_registers){.cycle = board.cycle, .reload = UINT32_MAX};
}

/* A timer runs at twice the speed of a divided bus. */
static uint64_t cycles_per_count(void)
{
    uint32_t bus_divider = bus_hz(APB1) ? bus_hz(AHB1) / bus_hz(APB1) : 1;
    return (bus_divider > 1 ? bus_divider / 2 : 1) * (counters.prescaler_in_use + 1ULL);
}

void counters_catch_up(void)
{
    uint64_t elapsed = board.cycle - counters.cycle;
    counters.cycle = board.cycle;
    if (counters.demcr & DEMCR_TRACE && counters.dwt_ctrl & RUNNING) {
        counters.dwt_count += elapsed;
    }
    if (counters.cr1 & RUNNING) {
        elapsed += counters.cycles_into_count;
        counters.count = (counters.count + elapsed / cycles_per_count()) % (counters.reload + 1ULL);
        counters.cycles_into_count = elapsed % cycles_per_count();
    }
}

void counters_set(uint32_t value)
{
    counters_catch_up();
    counters.dwt_count = counters.count = value;
}

bool demcr_access(register_access *access)
{
    counters_catch_up();
    return hold(access, &counters.demcr, DEMCR_TRACE);
}

bool dwt_access(register_access *access)
{
    if (!(counters.demcr & DEMCR_TRACE)) {
        FAULT("Access to DWT while TRCENA is off in DEMCR");
    }
    counters_catch_up();
    switch (access->offset) {
    case DWT_CTRL: return hold(access, &counters.dwt_ctrl, RUNNING);
    case DWT_CYCCNT: return hold(access, &counters.dwt_count, UINT32_MAX);
    default: return false;
    }
}

bool tim2_access(register_access *access)
{
    counters_catch_up();
    switch (access->offset) {
    case TIM_CR1: return hold(access, &counters.cr1, UINT32_MAX) && !(counters.cr1 & ~RUNNING);
    case TIM_CNT: return hold(access, &counters.count, UINT32_MAX);
    case TIM_PSC: return hold(access, &counters.prescaler, 0xFFFF);
    case TIM_ARR: return hold(access, &counters.reload, UINT32_MAX);
    case TIM_EGR:
        if (access->value & EGR_UPDATE) {
            counters.prescaler_in_use = counters.prescaler;
            counters.count = counters.cycles_into_count = 0;
        }
        return true;
    default: return false;
    }
}
