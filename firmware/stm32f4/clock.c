#include "chip.h"
#include "drivers/platform.h"
#include "drivers/pll.h"

#define HSI_MHZ     16
#define CRYSTAL_MHZ 8

#define CR_CRYSTAL_ON    BIT(16)
#define CR_CRYSTAL_READY BIT(17)
#define CFGR_APB1_HALVED (4UL << 10)
#define ACR_ACCELERATORS (BIT(8) | BIT(9) | BIT(10)) /* prefetch and both caches; no wait state */

/* 1 MHz x 192, divided by 8 for the core and by 4 for the RNG. Bit 29 is reserved as 1. */
#define PLL_24_MHZ       (192UL << 6 | 3UL << 16 | 4UL << 24 | BIT(29))
#define PLL_FROM_CRYSTAL BIT(22)

#define DEMCR            REGISTER(0xE000EDFC)
#define DEMCR_TRACE      BIT(24)
#define DWT_CTRL         REGISTER(0xE0001000)
#define DWT_COUNT_CYCLES BIT(0)

clock_state clock_start(void)
{
    pll_stop();
    RCC_CFGR = CFGR_APB1_HALVED;
    FLASH_ACR = ACR_ACCELERATORS;

    const char *problem = NULL;
    RCC_CR |= CR_CRYSTAL_ON;
    if (poll_for(&RCC_CR, CR_CRYSTAL_READY, CR_CRYSTAL_READY, OSCILLATOR_POLLS)) {
        RCC_PLLCFGR = PLL_24_MHZ | PLL_FROM_CRYSTAL | CRYSTAL_MHZ;
    } else {
        problem = "the crystal did not start";
        RCC_CR &= ~CR_CRYSTAL_ON;
        RCC_PLLCFGR = PLL_24_MHZ | HSI_MHZ;
    }

    uint32_t core_hz = 24000000;
    if (!pll_drive_core()) {
        problem = PLL_PROBLEM;
        core_hz = HSI_MHZ * 1000000;
    }
    return (clock_state){core_hz, core_hz / 2, FLASH_ACR & 7, problem};
}

void counter_start(void)
{
    DEMCR |= DEMCR_TRACE;
    DWT_CTRL |= DWT_COUNT_CYCLES;
}
