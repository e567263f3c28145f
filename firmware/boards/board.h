/* A board is a chip and its wiring. */
#ifndef BOARD_H
#define BOARD_H

#include "drivers/gpio.h"

typedef struct {
    uintptr_t base;
    unsigned irq;
    volatile uint32_t *clock_enables;
    uint32_t clock_bit;
} uart_port;

typedef struct {
    const char *id;
    const char *chip;
    bool has_rng;
    uart_port uart;
    pin tx, rx;
    unsigned uart_function;
    pin ready_led, busy_led;
} board_description;

extern const board_description board;

#endif
