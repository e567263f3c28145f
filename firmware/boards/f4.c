/* STM32F4DISCOVERY and STM32F407G-DISC1. */
#include "boards/board.h"
#include "chip.h"

const board_description board = {
    .id = "f4",
    .chip = "STM32F407",
    .has_rng = true,
    .uart = USART2, /* USART1's TX pin has a 4.7 uF capacitor on it */
    .tx = {'A', 2},
    .rx = {'A', 3},
    .uart_function = 7,
    .ready_led = {'D', 12}, /* green */
    .busy_led = {'D', 15},  /* blue */
};
