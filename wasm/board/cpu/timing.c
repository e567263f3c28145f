#include "cpu/timing.h"

enum {
    QUEUE_FULL = 4,
    KIND_NARROW_ALU = KIND_SYSTEM + 1, /* only in a pipeline: an IT can fold onto it */
};

_Static_assert(KIND_NARROW_ALU < 16, "a pipeline keeps a kind in four bits");

static price m0_price(const instruction *in)
{
    return (price){.own = in->wide ? 4 : 1 + in->words, .if_taken = in->wide ? 0 : 2};
}

static bool is_single_access(instruction_kind kind)
{
    return kind == KIND_LOAD || kind == KIND_STORE || kind == KIND_STORE_INDEXED;
}

static bool m4_gap(pipeline last, const instruction *in)
{
    bool waits_for_address = in->pointers & last.written;
    switch (last.kind) {
    case KIND_LOAD:
        return waits_for_address || !(is_single_access(in->kind) || in->kind == KIND_NOP);
    case KIND_STORE:
        return waits_for_address || in->kind == KIND_LOAD || in->kind == KIND_LOAD_MANY;
    case KIND_STORE_INDEXED: return in->kind != KIND_NOP;
    case KIND_ALU:
    case KIND_NARROW_ALU:
    case KIND_DIVIDE: return waits_for_address;
    default: return false;
    }
}

static price m4_own(pipeline last, const instruction *in)
{
    switch (in->kind) {
    case KIND_LOAD:
    case KIND_STORE:
    case KIND_STORE_INDEXED: return (price){.own = in->words, .if_taken = 4};
    case KIND_LOAD_MANY:
    case KIND_STORE_MANY: return (price){.own = 1 + in->words, .if_taken = 3};
    case KIND_TABLE: return (price){.own = 6};
    case KIND_BRANCH: return (price){.own = 1, .if_taken = 1};
    case KIND_JUMP: return (price){.own = 1, .if_taken = 2};
    case KIND_IT: return (price){.own = last.kind != KIND_NARROW_ALU};
    case KIND_DIVIDE:
    case KIND_SYSTEM: return (price){.own = 2};
    case KIND_FLOAT_ACCUMULATE: return (price){.own = 3};
    case KIND_FLOAT_DIVIDE: return (price){.own = 14};
    default: return (price){.own = in->words == 2 ? 2 : 1};
    }
}

static price m4_price(pipeline *pipe, const instruction *in)
{
    const pipeline last = *pipe;
    const bool straddles = in->wide && in->address & 2;
    const bool after_load = last.kind == KIND_LOAD;
    price cost = m4_own(last, in);
    unsigned queue = 0;

    cost.gap = last.flowing ? m4_gap(last, in) : straddles;
    if (last.flowing && straddles) {
        queue = cost.gap ? QUEUE_FULL : last.queue;
        queue -= queue > 0;
    }
    if (queue == 1) { /* the third straddling instruction since a stall */
        cost.gap = 1;
        queue = after_load ? QUEUE_FULL - 1 : 0;
    }
    cost.under_a_load = after_load && is_single_access(in->kind) && cost.gap + cost.own == 1;

    *pipe = (pipeline){
        .written = in->written,
        .kind = in->kind == KIND_ALU && !in->wide ? KIND_NARROW_ALU : in->kind,
        .queue = cost.own > 1 ? QUEUE_FULL : queue,
        .flowing = true,
    };
    return cost;
}

price price_next(pipeline *pipe, const instruction *in)
{
    return cpu.is_m4 ? m4_price(pipe, in) : m0_price(in);
}
