#include "cpu/taps.h"

tap_set taps;

unsigned first_tap_from(uint32_t address)
{
    unsigned low = 0;
    unsigned high = taps.count;
    while (low < high) {
        const unsigned middle = (low + high) / 2;
        if (taps.list[middle].address < address) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

void rewind_taps(void)
{
    for (unsigned i = 0; i < taps.count; i++) {
        taps.list[i].next = taps.list[i].first;
    }
}
