/* The F407's random number generator: the host's randomness, at the chip's rate. */
#include "stm32/stm32.h"

enum { CR = 0x00, SR = 0x04, DR = 0x08 };

#define CR_ENABLE        BIT(2)
#define SR_READY         BIT(0)
#define SR_CLOCK_ERROR   BIT(1)
#define SR_SEED_ERROR    BIT(2)
#define SR_LATCH_SHIFT   4 /* from an error to the bit that remembers it */
#define PERIODS_PER_WORD 40.0

static struct rng_registers {
    uint32_t cr, latched, word;
    double started_at; /* on the next word */
} rng;

void rng_reset(void)
{
    rng = (struct rng_registers){0};
}

static uint32_t status(void)
{
    if (!(rng.cr & CR_ENABLE)) {
        return rng.latched;
    }
    uint32_t hz = rng_hz();
    bool too_slow = hz < bus_hz(AHB2) / 16 || board.defects & RNG_CLOCK_ERROR;
    uint32_t errors =
        (too_slow ? SR_CLOCK_ERROR : 0) | (board.defects & RNG_SEED_ERROR ? SR_SEED_ERROR : 0);
    rng.latched |= errors << SR_LATCH_SHIFT;
    bool ready = !errors && !(board.defects & RNG_SILENT) &&
                 seconds_now() >= rng.started_at + PERIODS_PER_WORD / hz;
    return rng.latched | errors | (ready ? SR_READY : 0);
}

static uint32_t take_word(void)
{
    if (!(status() & SR_READY)) {
        FAULT("RNG_DR was read with no word ready");
    }
    if (!(board.defects & RNG_REPEATS)) {
        rng.word = host_random_word();
    }
    rng.started_at = seconds_now();
    return rng.word;
}

bool rng_access(register_access *access)
{
    if (access->offset == CR) {
        if (!(rng.cr & CR_ENABLE)) {
            rng.started_at = seconds_now();
        }
        hold(access, &rng.cr, UINT32_MAX);
        return !(rng.cr & ~CR_ENABLE);
    }
    if (access->offset == SR) {
        rng.latched &= access->writes ? access->value : UINT32_MAX;
        access->value = status();
        return true;
    }
    if (access->offset == DR && !access->writes) {
        access->value = take_word();
        return true;
    }
    return false;
}
