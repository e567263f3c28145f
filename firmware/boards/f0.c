/* STM32F0DISCOVERY. */
#include "boards/board.h"
#include "chip.h"

const board_description board = {
    .id = "f0",
    .chip = "STM32F051",
    .has_rng = false,
    .uart = USART1, /* the ROM bootloader uses the same pins */
    .tx = {'A', 9},
    .rx = {'A', 10},
    .uart_function = 1,
    .ready_led = {'C', 9}, /* green */
    .busy_led = {'C', 8},  /* blue */
};
