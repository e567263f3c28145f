#include "transforms.h"

#include "portable/butterflies.h"

#include <string.h>

static uint32_t unscale(const modulus *m, uint32_t scaled)
{
    return multiply_scaled(m, 1, scaled);
}

static void note_twiddle(const modulus *m, int16_t *a, int16_t *b, uint32_t scaled_w)
{
    *a = 0;
    *b = (int16_t)unscale(m, scaled_w);
}

static void note_powers(const modulus *m, int16_t *factors, size_t n, uint32_t first, uint32_t step)
{
    for (size_t j = 0; j < n; j++, first = multiply_scaled(m, first, step)) {
        factors[j] = (int16_t)unscale(m, first);
    }
}

static bool has_cyclic_layers(hs_plan plan)
{
    return plan.omits_twist || plan.is_inverse == (plan.butterfly == HS_COOLEY_TUKEY);
}

static uint32_t root_power(const modulus *m, const hs_scheme *ring, hs_plan plan, size_t exponent)
{
    return scaled_power(m, ring->root, plan.is_inverse ? (size_t)2 * ring->n - exponent : exponent);
}

static void layer_stage(const hs_scheme *ring, hs_plan plan, unsigned layer, hs_stage *stage,
                        hs_tally *tally)
{
    const modulus m = modulus_of(ring->q);
    const size_t n = ring->n;
    const bool widens = plan.butterfly == HS_COOLEY_TUKEY;
    const size_t span = widens ? (size_t)1 << layer : n / 2 >> layer;
    const size_t blocks = widens ? n / 2 >> layer : (size_t)1 << layer;
    const uint32_t twiddle = root_power(&m, ring, plan, has_cyclic_layers(plan) ? 0 : blocks);
    const uint32_t step = root_power(&m, ring, plan, 2 * blocks);

    stage->kind = plan.butterfly;
    stage->span = span;
    run_layer(widens ? cooley_tukey : gentleman_sande, &m, stage->values, n, span, twiddle, step);
    run_layer(note_twiddle, &m, stage->factors, n, span, twiddle, step);
    for (size_t i = 0; i < n; i++) {
        if (stage->factors[i]) {
            tally->multiplications += 1;
            tally->additions += 2;
        }
    }
}

static void entrywise_stage(const hs_scheme *ring, hs_plan plan, hs_stage_kind kind,
                            hs_stage *stage, hs_tally *tally)
{
    const modulus m = modulus_of(ring->q);
    stage->kind = kind;
    stage->span = 0;
    if (kind == HS_DIVIDE) {
        note_powers(&m, stage->factors, ring->n, scaled_power(&m, ring->n, m.q - 2), m.scaled_one);
    } else {
        /* Cyclic layers of these two plans have the coefficients in natural order. */
        note_powers(&m, stage->factors, ring->n, m.scaled_one, root_power(&m, ring, plan, 1));
    }
    hs_multiply_entries(ring, stage->values, stage->factors, tally);
}

bool hs_run_stage(const hs_scheme *ring, hs_plan plan, unsigned index, hs_stage *stage,
                  hs_tally *tally)
{
    const bool twists = has_cyclic_layers(plan) && !plan.omits_twist;
    const unsigned first_layer = twists && !plan.is_inverse;
    const unsigned layers_end = first_layer + (unsigned)__builtin_ctz(ring->n);

    if (index >= first_layer && index < layers_end) {
        layer_stage(ring, plan, index - first_layer, stage, tally);
    } else if (plan.is_inverse && index == layers_end) {
        entrywise_stage(ring, plan, HS_DIVIDE, stage, tally);
    } else if (twists && index == (plan.is_inverse ? layers_end + 1 : 0)) {
        entrywise_stage(ring, plan, HS_TWIST, stage, tally);
    } else {
        return false;
    }
    return true;
}

void hs_reverse_order(const hs_scheme *ring, int16_t *poly)
{
    reverse_order(poly, ring->n);
}

void hs_evaluate(const hs_scheme *ring, int16_t *x, uint16_t point, int16_t sums[2])
{
    const modulus m = modulus_of(ring->q);
    sums[0] = sums[1] = 0;
    for (size_t j = 0; j < ring->n; j++) {
        x[j] = (int16_t)multiply_scaled(&m, (uint16_t)x[j], scaled_power(&m, point, j));
        sums[j % 2] = (int16_t)fold(sums[j % 2] + x[j], m.q);
    }
}

void hs_multiply_entries(const hs_scheme *ring, int16_t *x, const int16_t *y, hs_tally *tally)
{
    const modulus m = modulus_of(ring->q);
    for (size_t i = 0; i < ring->n; i++) {
        x[i] = (int16_t)multiply(&m, (uint16_t)x[i], (uint16_t)y[i]);
        tally->multiplications++;
    }
}

void hs_schoolbook(const hs_scheme *ring, int16_t *product, const int16_t *x, const int16_t *y,
                   hs_tally *tally)
{
    const modulus m = modulus_of(ring->q);
    const size_t n = ring->n;
    memset(product, 0, n * sizeof *product);
    for (size_t i = 0; i < n; i++) {
        const uint32_t scaled_x = scale(&m, (uint16_t)x[i]);
        for (size_t j = 0; j < n; j++) {
            const uint32_t term = multiply_scaled(&m, (uint16_t)y[j], scaled_x);
            const bool wraps = i + j >= n; /* X^n = -1 */
            int16_t *sum = &product[wraps ? i + j - n : i + j];
            *sum = (int16_t)fold(*sum + (wraps ? m.q - term : term), m.q);
            tally->multiplications++;
            tally->additions += i > 0; /* the first row is added to nothing */
        }
    }
}

void hs_start_lazily(const hs_scheme *ring, hs_lazy *lazy, const int16_t *poly)
{
    memcpy(lazy->stored, poly, ring->n * sizeof *poly);
    lazy->stored_bound = ring->q - 1U;
}

/* Fills lazy->formed, and returns the most that any input could have put there. */
static uint32_t form(const modulus *m, size_t n, hs_lazy *lazy, const hs_stage *exact)
{
    for (size_t i = 0; i < n; i++) {
        const uint32_t w = (uint16_t)exact->factors[i];
        if (w == 0) {
            continue;
        }
        const uint32_t a = lazy->stored[i - exact->span];
        const uint32_t b = lazy->stored[i];
        if (exact->kind == HS_COOLEY_TUKEY) {
            const uint32_t product = multiply(m, b, w);
            lazy->formed[i - exact->span] = a + product;
            lazy->formed[i] = a + m->q - product;
        } else if (exact->kind == HS_GENTLEMAN_SANDE) {
            lazy->formed[i - exact->span] = a + b;
            lazy->formed[i] = multiply(m, reduce(m, a) + m->q - reduce(m, b), w);
        } else {
            lazy->formed[i] = multiply(m, b, w);
        }
    }
    if (exact->span == 0) {
        return m->q - 1;
    }
    return lazy->stored_bound + (exact->kind == HS_COOLEY_TUKEY ? m->q : lazy->stored_bound);
}

void hs_follow_lazily(const hs_scheme *ring, hs_lazy *lazy, const hs_stage *exact,
                      bool reduces_sums)
{
    const modulus m = modulus_of(ring->q);
    lazy->formed_bound = form(&m, ring->n, lazy, exact);
    const uint32_t word_bound = lazy->formed_bound < UINT16_MAX ? lazy->formed_bound : UINT16_MAX;
    lazy->stored_bound = reduces_sums ? m.q - 1 : word_bound;
    lazy->wrong = 0;
    for (size_t i = 0; i < ring->n; i++) {
        const uint16_t word = (uint16_t)lazy->formed[i];
        const uint16_t residue = (uint16_t)reduce(&m, word);
        lazy->stored[i] = reduces_sums ? residue : word;
        lazy->wrong += residue != (uint16_t)exact->values[i];
    }
}
