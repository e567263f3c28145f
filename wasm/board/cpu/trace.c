#include "cpu/trace.h"

#include "cpu/access.h"
#include "cpu/lanes.h"

enum { STEPS, ACCESSES, FLOWS, STREAM_COUNT };
enum { STREAM_WORDS = 3 * 5 * 512, FLOW_WORDS = 5 };
enum { WIDE = 1, CALLS = 2, STORES = 8 };

static struct {
    uint32_t words[STREAM_WORDS];
    unsigned count;
} streams[STREAM_COUNT];

static bool tracing_flows;
static uint32_t steps_begun;

/* The instruction that is running. Its cost is known when the next one starts. */
static account running;
static uint64_t started_at;
static uint32_t extra_before;

/* The flows of the last operation, which wait to see if it changes their registers. */
static struct {
    uint32_t words[FLOW_WORDS];
    uint32_t before;
} waiting[2];
static unsigned waiting_count;

static void flush(unsigned stream)
{
    if (streams[stream].count > 0) {
        host_traced(stream, streams[stream].words, streams[stream].count);
    }
    streams[stream].count = 0;
}

ALWAYS_INLINE void put(unsigned stream, const uint32_t *words, unsigned count)
{
    if (streams[stream].count == STREAM_WORDS) {
        flush(stream);
    }
    for (unsigned i = 0; i < count; i++) {
        streams[stream].words[streams[stream].count++] = words[i];
    }
}

ALWAYS_INLINE uint32_t of_bytes(uint8_t first, uint8_t second, uint8_t third, uint8_t fourth)
{
    return first | second << 8 | third << 16 | (uint32_t)fourth << 24;
}

static void end_step(uint64_t now)
{
    if (steps_begun > 0) {
        const unsigned stalls = running.gap + cpu.extra_cycles - extra_before;
        const unsigned traits = running.wide * WIDE | running.calls * CALLS;
        const uint32_t cost = of_bytes(now - started_at, stalls, running.work, traits);
        put(STEPS, (uint32_t[]){running.address, cost, cpu.r[SP]}, 3);
    }
}

static void begin_step(const account *entry)
{
    const uint64_t now = cpu.cycles + entry->cycles - entry->price - entry->if_taken;
    end_step(now);
    running = *entry;
    started_at = now;
    extra_before = cpu.extra_cycles;
    steps_begun++;
}

static void note_move(flow_form form, unsigned reg, uint32_t address, unsigned size)
{
    const uint32_t step = steps_begun - 1;
    put(ACCESSES, (uint32_t[]){step, address, size | (form == FORM_STORE ? STORES : 0)}, 3);
    if (tracing_flows) {
        put(FLOWS, (uint32_t[]){step, of_bytes(reg, form, size, 0), 0, 0, address}, FLOW_WORDS);
    }
}

static void note_moves(const micro *m)
{
    word_move moves[MAX_WORD_MOVES];
    const unsigned count = moves_of(m, moves);
    const bool is_signed = m->op == OP_LDRSH || m->op == OP_LDRSB;
    const flow_form load_form = is_signed ? FORM_SIGNED_LOAD : FORM_LOAD;
    for (const word_move *move = moves; move < moves + count; move++) {
        note_move(move->loads ? load_form : FORM_STORE, move->reg, move->address, move->size);
    }
}

static void await_result(const micro *m, unsigned reg, lane_flow flow)
{
    uint32_t *words = waiting[waiting_count].words;
    words[0] = steps_begun - 1;
    words[1] = of_bytes(reg, flow.form, flow.rn_weight, flow.rm_weight);
    words[2] = of_bytes(m->rn, m->rm, m->ra, m->rd);
    words[3] = of_bytes(flow.low, flow.high, flow.low_spill, flow.high_spill);
    waiting[waiting_count++].before = cpu.r[reg];
}

static void settle_results(void)
{
    for (unsigned i = 0; i < waiting_count; i++) {
        uint32_t *words = waiting[i].words;
        words[4] = cpu.r[words[1] & 0xFF] != waiting[i].before;
        put(FLOWS, words, FLOW_WORDS);
    }
    waiting_count = 0;
}

void trace(const micro *m)
{
    settle_results();
    if (account_of(m)->starts_instruction) {
        begin_step(account_of(m));
    }
    if (m->op >= OP_LDR && m->op <= OP_STORE_MANY) {
        note_moves(m);
    } else if (tracing_flows && m->rd != DISCARD) {
        const lane_flow flow = lanes_of(m);
        await_result(m, m->rd, flow);
        if (m->op >= OP_SMULL && m->op <= OP_SMLSLD) {
            await_result(m, m->ra, flow);
        }
    }
}

void start_trace(bool with_flows)
{
    tracing_flows = with_flows;
    steps_begun = waiting_count = 0;
    for (unsigned stream = 0; stream < STREAM_COUNT; stream++) {
        streams[stream].count = 0;
    }
}

void finish_trace(void)
{
    settle_results();
    end_step(cpu.cycles);
    for (unsigned stream = 0; stream < STREAM_COUNT; stream++) {
        flush(stream);
    }
}
