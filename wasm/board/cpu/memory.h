/* Flash and RAM: at most one region in each 16 MB of the address space. */
#ifndef MEMORY_H
#define MEMORY_H

#include "cpu/cpu.h"

typedef struct {
    uint32_t base;
    uint32_t readable, writable; /* sizes, in whole words */
    uint8_t *bytes;              /* followed by as many marks; see secrets.h */
} region;

extern region regions[256];

/* Whatever else is on the bus. False if nothing answers at that address. */
typedef struct {
    bool (*read)(uint32_t address, unsigned size, uint64_t cycle, uint32_t *value);
    bool (*write)(uint32_t address, unsigned size, uint64_t cycle, uint32_t value);
} device_bus;

extern device_bus devices;

/* Zeros for the interpreter's own use, which are never given back. */
void *reserve(uint32_t size);

/* Makes a region of zeros. */
uint8_t *map_region(uint32_t base, uint32_t size, bool writable);

/* NULL unless one region holds all the bytes. */
uint8_t *locate(uint32_t address, uint32_t count);

bool is_writable(uint32_t address);
bool fetch_halfword(uint32_t address, uint16_t *halfword);

/* Accesses that are unaligned, or for a device, or faults. */
uint32_t load_slowly(uint32_t address, unsigned size, uint64_t cycle);
void store_slowly(uint32_t address, unsigned size, uint64_t cycle, uint32_t value);

#endif
