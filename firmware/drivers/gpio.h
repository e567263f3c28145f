#ifndef GPIO_H
#define GPIO_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    char port; /* 'A', 'B', ... */
    uint8_t number;
} pin;

void pin_make_output(pin which);
/* Hands the pin to a peripheral, pulled up so that an unplugged wire stays quiet. */
void pin_make_alternate(pin which, unsigned function);
void pin_write(pin which, bool high);

#endif
