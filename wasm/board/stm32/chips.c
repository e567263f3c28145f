/* The STM32F407 of the F4 Discovery and the STM32F051 of the F0 Discovery. */
#include "stm32/stm32.h"

#define GPIO(letter, base, first_bit)                                                              \
    {"GPIO" #letter, (base) + 0x400 * PORT_##letter, 0x400,                                        \
     AHB1,           (first_bit) + PORT_##letter,    gpio_access,                                  \
     PORT_##letter}
#define SYSTEM_CONTROL                                                                             \
    {"the system control space", 0xE000E000, 0x1000, ALWAYS_ON, 0, system_access, 0}
#define END {NULL, 0, 0, ALWAYS_ON, 0, NULL, 0}

enum { PORT_A, PORT_B, PORT_C, PORT_D, PORT_E, PORT_F };

static const peripheral f407_peripherals[] = {
    {"USART2", 0x40004400, 0x400, APB1, 17, usart_access, 0},
    {"DEMCR", 0xE000EDFC, 4, ALWAYS_ON, 0, demcr_access, 0},
    SYSTEM_CONTROL,
    {"DWT", 0xE0001000, 0x1000, ALWAYS_ON, 0, dwt_access, 0},
    {"RNG", 0x50060800, 0x400, AHB2, 6, rng_access, 0},
    {"RCC", 0x40023800, 0x400, ALWAYS_ON, 0, rcc_access, 0},
    {"FLASH", 0x40023C00, 0x400, ALWAYS_ON, 0, flash_interface_access, 0},
    {"TIM2", 0x40000000, 0x400, APB1, 0, tim2_access, 0},
    GPIO(A, 0x40020000, 0),
    GPIO(B, 0x40020000, 0),
    GPIO(C, 0x40020000, 0),
    GPIO(D, 0x40020000, 0),
    GPIO(E, 0x40020000, 0),
    END,
};

static const peripheral f051_peripherals[] = {
    {"USART1", 0x40013800, 0x400, APB2, 14, usart_access, 0},
    SYSTEM_CONTROL,
    {"TIM2", 0x40000000, 0x400, APB1, 0, tim2_access, 0},
    {"RCC", 0x40021000, 0x400, ALWAYS_ON, 0, rcc_access, 0},
    {"FLASH", 0x40022000, 0x400, ALWAYS_ON, 0, flash_interface_access, 0},
    GPIO(A, 0x48000000, 17),
    GPIO(B, 0x48000000, 17),
    GPIO(C, 0x48000000, 17),
    GPIO(D, 0x48000000, 17),
    GPIO(F, 0x48000000, 17),
    END,
};

const chip_description chips[] = {
    {
        .is_f4 = true,
        .flash_bytes = 1024 * 1024,
        .sram_bytes = 128 * 1024,
        .ccm_bytes = 64 * 1024,
        .hsi_hz = 16 * MHZ,
        .crystal_hz = 8 * MHZ,
        .max_core_hz = 168 * MHZ,
        .max_apb1_hz = 42 * MHZ,
        .max_apb2_hz = 84 * MHZ,
        .hz_per_wait_state = 30 * MHZ,
        .peripherals = f407_peripherals,
        .host_uart = {APB1, 38, .tx = {PORT_A, 2, 7}, .rx = {PORT_A, 3, 7}},
    },
    {
        .flash_bytes = 64 * 1024,
        .sram_bytes = 8 * 1024,
        .hsi_hz = 8 * MHZ,
        .max_core_hz = 48 * MHZ,
        .max_apb1_hz = 48 * MHZ,
        .max_apb2_hz = 48 * MHZ,
        .hz_per_wait_state = 24 * MHZ,
        .peripherals = f051_peripherals,
        .host_uart = {APB2, 27, .tx = {PORT_A, 9, 1}, .rx = {PORT_A, 10, 1}},
    },
};
