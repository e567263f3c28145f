#include "chip.h"
#include "drivers/platform.h"
#include "drivers/pll.h"

#define HSI_HZ          8000000
#define CFGR_PLL_24_MHZ ((6UL - 2) << 18) /* HSI / 2 x 6; the board has no crystal */
#define ACR_PREFETCH    BIT(4)            /* and no wait state */

#define APB1_TIM2 BIT(0)
#define TIM2_CR1  REGISTER(0x40000000)
#define TIM2_EGR  REGISTER(0x40000014)
#define TIM2_PSC  REGISTER(0x40000028)
#define TIM2_ARR  REGISTER(0x4000002C)

clock_state clock_start(void)
{
    pll_stop();
    RCC_CFGR = CFGR_PLL_24_MHZ;
    FLASH_ACR = ACR_PREFETCH;
    bool locked = pll_drive_core();
    uint32_t hz = locked ? 24000000 : HSI_HZ;
    return (clock_state){hz, hz, FLASH_ACR & 1, locked ? NULL : PLL_PROBLEM};
}

void counter_start(void)
{
    enable_clock(&RCC_APB1ENR, APB1_TIM2);
    TIM2_PSC = 0;
    TIM2_ARR = UINT32_MAX;
    TIM2_EGR = BIT(0); /* loads the prescaler */
    TIM2_CR1 = BIT(0);
}
