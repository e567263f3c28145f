/* A stranger's program: tables in flash, initialised and zeroed data, stacked arguments. */
#include <stdint.h>
#include <string.h>

const uint16_t primes[] = {2, 3, 5, 7, 11, 13, 17, 19};
uint32_t counter = 100;
uint32_t zeroed[4096];

uint32_t count(uint32_t step)
{
    zeroed[4095 - step] += primes[step];
    return counter += zeroed[4095 - step];
}

int32_t weigh(int32_t a, int32_t b, int32_t c, int32_t d, int32_t e, int32_t f)
{
    return a + 10 * b + 100 * c + 1000 * d + 10000 * e + 100000 * f;
}

uint32_t largest(const uint16_t *values, uint32_t length)
{
    uint32_t best = 0;
    for (uint32_t i = 0; i < length; i++) {
        best = values[i] > best ? values[i] : best;
    }
    return best;
}

void copy(uint8_t *to, const uint8_t *from, uint32_t length)
{
    memcpy(to, from, length);
}

/* Sorts pseudo-random residues by insertion, and returns their median. */
uint32_t median(uint32_t length, uint32_t modulus)
{
    uint64_t state = 1;
    for (uint32_t i = 0; i < length; i++) {
        state = state * 6364136223846793005U + 1;
        uint32_t value = (uint32_t)(state >> 32) % modulus + (uint32_t)(state % primes[i % 8]);
        uint32_t at = i;
        for (; at > 0 && zeroed[at - 1] > value; at--) {
            zeroed[at] = zeroed[at - 1];
        }
        zeroed[at] = value;
    }
    return zeroed[length / 2];
}
