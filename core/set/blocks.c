/* Each building block by itself, for benchmarks. The buffer stands in for every operand, so only
 * the time means anything. */
#include "set/blocks.h"

#include "set/sponge.h"

/* 128 bytes that no polynomial reaches. */
static uint8_t *spare(hs_message *buffer)
{
    return buffer->bytes + sizeof buffer->work;
}

static void run_keccak(const hs_context *context, hs_message *buffer)
{
    (void)context;
    hs_keccak_permute((hs_keccak_state *)(void *)buffer);
}

static void run_sha3_256(const hs_context *context, hs_message *buffer)
{
    (void)context;
    hs_sha3_256(buffer->bytes, buffer->bytes, HS_SEED_BYTES);
}

static void run_chacha20(const hs_context *context, hs_message *buffer)
{
    (void)context;
    hs_chacha20_block(buffer->bytes, spare(buffer), 0, 0);
}

static void run_noise(const hs_context *context, hs_message *buffer)
{
    hs_noise(context, buffer->work, spare(buffer), 0);
}

static void run_ntt(const hs_context *context, hs_message *buffer)
{
    hs_ntt(context, buffer->work);
}

static void run_intt(const hs_context *context, hs_message *buffer)
{
    hs_intt(context, buffer->work);
}

/* Leaves a new seed behind, so that repeated calls average over seeds. */
static void run_uniform(const hs_context *context, hs_message *buffer)
{
    const uint8_t next = buffer->bytes[0] + 1;
    hs_add_uniform_product(context, buffer->work, buffer->work, buffer->bytes);
    buffer->bytes[0] = next;
}

static void run_multiply(const hs_context *context, hs_message *buffer)
{
    hs_multiply_packed(context, buffer->work, buffer->bytes, buffer->work);
}

/* Both transforms, the product and the inverse. The product unpacks one operand as it goes. */
static void run_ring_product(const hs_context *context, hs_message *buffer)
{
    run_ntt(context, buffer);
    run_ntt(context, buffer);
    run_multiply(context, buffer);
    run_intt(context, buffer);
}

static void run_help_rec(const hs_context *context, hs_message *buffer)
{
    _Alignas(8) uint8_t hint[HS_MAX_TAIL_BYTES];
    hs_help_rec(context, hint, spare(buffer) + HS_SEED_BYTES, buffer->work, spare(buffer));
}

static void run_rec(const hs_context *context, hs_message *buffer)
{
    hs_rec(context, spare(buffer), buffer->work, buffer->bytes);
}

static void run_conceal(const hs_context *context, hs_message *buffer)
{
    _Alignas(8) uint8_t compressed[HS_MAX_TAIL_BYTES];
    hs_conceal(context, compressed, buffer->work, spare(buffer));
}

static void run_reveal(const hs_context *context, hs_message *buffer)
{
    hs_reveal(context, spare(buffer), buffer->work, buffer->bytes);
}

/* clang-format off */
#define BLOCK(its_name, its_scheme, ...) \
    {.name = (its_name), .scheme = &hs_schemes[its_scheme], .run = __VA_ARGS__}
#define AT_BOTH_SIZES(name, ...) \
    BLOCK(name "-1024", HS_NEWHOPE, __VA_ARGS__), BLOCK(name "-512", HS_JARJAR, __VA_ARGS__)
/* clang-format on */

const hs_kernel hs_kernels[] = {
    BLOCK("keccak-f", HS_NEWHOPE, run_keccak),
    BLOCK("sha3-256", HS_NEWHOPE, run_sha3_256),
    BLOCK("chacha20-block", HS_NEWHOPE, run_chacha20),
    AT_BOTH_SIZES("noise", run_noise),
    AT_BOTH_SIZES("ntt", run_ntt),
    AT_BOTH_SIZES("intt", run_intt),
    AT_BOTH_SIZES("generate-a", run_uniform, .seeded = true),
    AT_BOTH_SIZES("multiply", run_multiply),
    AT_BOTH_SIZES("ring-product", run_ring_product),
    AT_BOTH_SIZES("pack", hs_pack),
    AT_BOTH_SIZES("help-rec", run_help_rec),
    AT_BOTH_SIZES("rec", run_rec),
    AT_BOTH_SIZES("conceal", run_conceal),
    AT_BOTH_SIZES("reveal", run_reveal),
    {.name = NULL},
};
