/* A micro-operation's loads and stores. The usual case, aligned and in memory, is inline. */
#ifndef ACCESS_H
#define ACCESS_H

#include "cpu/blocks.h"
#include "cpu/memory.h"
#include "cpu/timing.h"

#include <string.h>

ALWAYS_INLINE uint32_t single_address(const micro *m)
{
    return cpu.r[m->rn] + (cpu.r[m->rm] << m->shift) + m->imm;
}

ALWAYS_INLINE uint32_t first_address_of_many(const micro *m)
{
    return cpu.r[m->rn] - 4 * m->option;
}

ALWAYS_INLINE void charge(const micro *m, unsigned cycles)
{
    cpu.cycles += cycles;
    account_of(m)->extra_cycles += cycles;
}

/* Returns the cycle at which the access happens. */
static inline uint64_t begin_slow_access(const micro *m, uint32_t address, unsigned size,
                                         unsigned flags)
{
    cpu.pc = account_of(m)->address;
    if (address & (size - 1)) {
        if (flags & MUST_ALIGN) {
            FAULT("Unaligned %u-byte access to %x", size, address);
        }
        charge(m, unaligned_cycles(address, size));
    }
    return cpu.cycles + account_of(m)->cycles;
}

ALWAYS_INLINE void note_access(const micro *m, uint32_t address, unsigned flags)
{
    if (flags & UNDER_A_LOAD && UNLIKELY(in_different_memories(address, cpu.last_access))) {
        charge(m, 1);
    }
    cpu.last_access = address;
}

ALWAYS_INLINE uint32_t load(const micro *m, uint32_t address, unsigned size, unsigned flags)
{
    const region *in = &regions[address >> 24];
    uint32_t offset = address - in->base;
    uint32_t value = 0;
    note_access(m, address, flags);
    if (UNLIKELY(offset >= in->readable || address & (size - 1))) {
        return load_slowly(address, size, begin_slow_access(m, address, size, flags));
    }
    memcpy(&value, in->bytes + offset, size);
    return value;
}

ALWAYS_INLINE void store(const micro *m, uint32_t address, unsigned size, unsigned flags,
                         uint32_t value)
{
    const region *in = &regions[address >> 24];
    uint32_t offset = address - in->base;
    note_access(m, address, flags);
    if (UNLIKELY(offset >= in->writable || address & (size - 1))) {
        store_slowly(address, size, begin_slow_access(m, address, size, flags), value);
    } else {
        memcpy(in->bytes + offset, &value, size);
    }
}

ALWAYS_INLINE void access_many(const micro *m, bool loads)
{
    uint32_t address = first_address_of_many(m);
    for (uint32_t list = m->imm; list; list &= list - 1, address += 4) {
        uint32_t *reg = &cpu.r[m->ra + __builtin_ctz(list)];
        if (loads) {
            *reg = load(m, address, 4, MUST_ALIGN);
        } else {
            store(m, address, 4, MUST_ALIGN, *reg);
        }
    }
}

#endif
