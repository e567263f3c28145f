#include "drivers/gpio.h"

#include "chip.h"

#define PORT(which, offset) REGISTER(GPIOA_BASE + 0x400UL * ((which).port - 'A') + (offset))

enum { MODER = 0x00, PUPDR = 0x0C, BSRR = 0x18, AFRL = 0x20 };
enum { MODE_OUTPUT = 1, MODE_ALTERNATE = 2, PULL_UP = 1 };

/* Changes only this pin's field: port A also carries the debugger. */
static void set_field(pin which, unsigned offset, unsigned width, uint32_t value)
{
    enable_clock(&GPIO_ENABLES, GPIOA_ENABLE << (which.port - 'A'));
    unsigned position = which.number * width;
    volatile uint32_t *reg = &PORT(which, offset + position / 32 * 4);
    *reg = (*reg & ~((BIT(width) - 1) << position % 32)) | value << position % 32;
}

void pin_make_output(pin which)
{
    set_field(which, MODER, 2, MODE_OUTPUT);
}

void pin_make_alternate(pin which, unsigned function)
{
    set_field(which, AFRL, 4, function);
    set_field(which, PUPDR, 2, PULL_UP);
    set_field(which, MODER, 2, MODE_ALTERNATE);
}

void pin_write(pin which, bool high)
{
    PORT(which, BSRR) = BIT(which.number + (high ? 0 : 16));
}
