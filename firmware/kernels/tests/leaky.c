/* Ways to leak a secret, which the constant-time check must catch, and one way not to. */
#include <stdint.h>

static const uint8_t weights[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};

uint32_t leak_by_branch(const uint8_t *secret)
{
    uint32_t zeros = 0;
    while (zeros < 32 && secret[zeros] == 0) {
        zeros++;
    }
    return zeros;
}

uint32_t leak_by_address(const uint8_t *secret)
{
    return weights[secret[31] & 15];
}

uint32_t leak_by_division(const uint8_t *secret, uint32_t q)
{
    return (secret[0] * 1000U + q / 2) / q;
}

/* Branches on, looks up and divides only what is public. */
uint32_t leak_nothing(const uint8_t *secret, uint32_t q)
{
    uint32_t sum = 0;
    for (uint32_t i = 0; i < q % 32; i++) {
        sum += secret[i] * weights[i & 15];
    }
    return sum;
}
