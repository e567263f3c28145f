#include "cpu/blocks.h"

#include "cpu/memory.h"
#include "cpu/taps.h"
#include "cpu/timing.h"

#include <string.h>

#define MAX_INSTRUCTIONS 96 /* in a block, since blocks overlap */
#define MAX_BLOCK_MICROS (MAX_INSTRUCTIONS * (MAX_MICROS + MAX_TAPS + 2) + 1)
#define SLOT_BITS        13
#define SLOTS            BIT(SLOT_BITS)

typedef union {
    struct {
        pipeline pipe;
        uint8_t it_state;
    };
    uint32_t word;
} block_context;
_Static_assert(sizeof(block_context) == sizeof(uint32_t), "a context is kept as one word");

micro micros[MICRO_CAPACITY];
account accounts[MICRO_CAPACITY];

static struct {
    uint32_t address, context;
    micro *block;
} slots[SLOTS];
static unsigned micro_count, block_count;
static bool any_from_ram, decoded_with_fpu, stale;

static micro *append(micro operation, account entry)
{
    accounts[micro_count] = entry;
    micros[micro_count] = operation;
    return &micros[micro_count++];
}

static micro *append_plain(opcode op, account entry)
{
    return append((micro){.op = op, .rd = DISCARD, .rn = ZERO, .rm = ZERO, .ra = ZERO}, entry);
}

static work_kind work_of(const instruction *in)
{
    if (in->kind >= KIND_LOAD && in->kind <= KIND_STORE_MANY) {
        return WORK_MEMORY;
    }
    if (in->branches || in->kind == KIND_IT) {
        return WORK_BRANCH;
    }
    const opcode op = in->micros[0].op;
    return in->count > 0 && op >= OP_MLA && op <= OP_SMLSLD ? WORK_MULTIPLY : WORK_ARITHMETIC;
}

static void append_taps(account entry)
{
    const unsigned first = first_tap_from(entry.address);
    for (unsigned i = first; i < first + MAX_TAPS && is_tap_at(i, entry.address); i++) {
        micro *m = append_plain(OP_TAP, entry);
        m->rm = taps.list[i].reg;
        m->imm = i;
    }
}

static void append_instruction(const instruction *in, price cost, unsigned condition, account entry)
{
    micro *first = &micros[micro_count];
    if (in->in_it_block) {
        append_plain(OP_SKIP_UNLESS, entry)->option = condition;
    } else if (in->count == 0) {
        append_plain(OP_NOP, entry);
    }
    for (unsigned i = 0; i < in->count; i++) {
        micro *m = append(in->micros[i], entry);
        if (i == 0 && cost.under_a_load) {
            m->option |= UNDER_A_LOAD;
        }
    }
    if (in->branches) {
        accounts[micro_count - 1].cycles += cost.if_taken;
        accounts[micro_count - 1].if_taken = cost.if_taken;
    } else if (in->written & BIT(SP)) {
        append_plain(OP_NOTE_SP, entry);
    }
    if (in->in_it_block) {
        first->shift = &micros[micro_count - 1] - first;
    }
    if (!in->branches) {
        append_taps(entry);
    }
    account *head = account_of(first);
    head->wide = in->wide;
    head->calls = in->branches && in->written & BIT(LR);
    head->work = work_of(in);
    head->starts_instruction = true;
    head->price = cost.gap + cost.own;
    head->gap = cost.gap;
}

static uint8_t advance_it(uint8_t state)
{
    return state & 7 ? (state & 0xE0) | (state << 1 & 0x1F) : 0;
}

static void decode_block(uint32_t address, block_context context)
{
    account entry = {.address = address};
    for (bool pause = false;;) {
        if (entry.address == cpu.end || pause) {
            entry.context = context.word;
            append_plain(pause ? OP_CONTINUE : OP_FINISH, entry)->imm = entry.address;
            break;
        }
        instruction in = {.address = entry.address, .in_it_block = context.it_state != 0};
        decode(&in);
        price cost = price_next(&context.pipe, &in);
        entry.cycles += cost.gap + cost.own;
        entry.instructions++;
        append_instruction(&in, cost, context.it_state >> 4, entry);
        if (in.never_falls && !in.in_it_block) {
            break;
        }
        context.it_state = in.in_it_block ? advance_it(context.it_state) : in.it_state;
        entry.address += in.wide ? 4 : 2;
        pause = in.pauses || entry.instructions == MAX_INSTRUCTIONS;
    }
    accounts[micro_count - 1].ends_block = true;
    any_from_ram |= is_writable(address);
}

static bool is_full(void)
{
    return micro_count > MICRO_CAPACITY - MAX_BLOCK_MICROS || block_count >= SLOTS / 2;
}

micro *find_block(uint32_t address, uint32_t context)
{
    const uint32_t golden_ratio = 0x9E3779B1;
    unsigned at = address * golden_ratio >> (32 - SLOT_BITS);
    for (; slots[at].block; at = (at + 1) % SLOTS) {
        if (slots[at].address == address && slots[at].context == context) {
            return slots[at].block;
        }
    }
    if (is_full() || decoded_with_fpu != cpu.fpu_on) {
        return NULL;
    }
    block_count++;
    slots[at].address = address;
    slots[at].context = context;
    slots[at].block = &micros[micro_count];
    decode_block(address, (block_context){.word = context});
    return slots[at].block;
}

micro *first_block(void)
{
    if (stale || is_full() || decoded_with_fpu != cpu.fpu_on) {
        forget_blocks();
    }
    return find_block(cpu.pc, cpu.context);
}

void synchronise_blocks(void)
{
    stale |= any_from_ram;
    cpu.deadline = 0;
}

/* Going backwards, an operation was reached as often as its block was left there or later. */
static void report_costs(void)
{
    uint64_t visits = 0;
    uint64_t branching = 0;
    uint64_t extra = 0;
    for (unsigned i = micro_count; i-- > 0;) {
        const account *entry = &accounts[i];
        visits = (entry->ends_block ? 0 : visits) + entry->exits;
        branching += entry->exits * entry->if_taken;
        extra += entry->extra_cycles;
        if (entry->starts_instruction) {
            if (visits > 0) {
                host_tally(entry->address, (double)visits,
                           (double)(visits * entry->price + branching + extra),
                           (double)(visits * entry->gap + extra));
            }
            branching = extra = 0;
        }
    }
}

void forget_blocks(void)
{
    if (block_count > 0) {
        report_costs();
        memset(slots, 0, sizeof slots);
    }
    micro_count = block_count = 0;
    any_from_ram = stale = false;
    decoded_with_fpu = cpu.fpu_on;
}
