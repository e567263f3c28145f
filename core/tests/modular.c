/* Checks portable/modular.h against the % operator. Usage: modular Q. Prints the wrong results. */
#include "portable/modular.h"

#include <stdio.h>
#include <stdlib.h>

static long wrong;

static void check(uint32_t actual, uint64_t value, uint32_t q)
{
    wrong += actual != value % q;
}

int main(int argc, char **argv)
{
    const uint32_t q = argc == 2 ? strtoul(argv[1], NULL, 10) : 0;
    if (q < 3 || q > UINT16_MAX) {
        return EXIT_FAILURE;
    }
    const modulus m = modulus_of(q);
    for (uint32_t x = 0; x < 1U << 16; x++) {
        check(reduce(&m, x), x, q);
        check(reduce_signed(&m, (int16_t)x), (int16_t)x + ((int64_t)q << 16), q);
        check(scale(&m, x), (uint64_t)x << 16, q);
        check(fold(x % (2 * q), q), x, q);
        wrong += small_quotient(x, q, 15) != x / q;
    }
    /* Montgomery's reduction sees only the product, so this is every input that it can get. */
    for (uint32_t product = 0; product < q << 16; product++) {
        uint32_t result = multiply_scaled(&m, product, 1);
        wrong += result >= q || (result << 16) % q != product % q;
    }
    printf("%ld\n", wrong);
    return EXIT_SUCCESS;
}
