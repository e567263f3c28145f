/* Runs routines natively, under the sanitizers. Each three lines of input are a name, coins and
 * input. Each three of output are the reason for refusing, the output and the key. */
#include "routines.h"

#include "hex.h"

#include <assert.h>

static const char *next_line(void)
{
    static char line[2 * HS_MAX_PARCEL_BYTES + 2];
    if (!fgets(line, sizeof line, stdin)) {
        return NULL;
    }
    char *end = strchr(line, '\n');
    assert(end);
    *end = 0;
    return line;
}

int main(void)
{
    static hs_parcel parcel;
    static hs_vault vault;
    uint8_t coins[HS_MAX_COINS_BYTES];

    for (const char *name = next_line(); name; name = next_line()) {
        hs_request request = {.set = hs_sets[0], .coins = coins};
        assert(hs_find_routine(&request, name));
        request.coins_bytes = read_hex(coins, next_line());
        parcel.length = read_hex(parcel.bytes, next_line());
        const char *problem = hs_run_routine(&request, &parcel, &vault);
        puts(problem ? problem : "");
        print_hex(parcel.bytes, parcel.length);
        print_hex(request.key, request.key_bytes);
    }
    return 0;
}
