/* core/transforms.h as transforms.ts calls it. Polynomials pass through the buffers here. */
#include "export.h"

#include "transforms.h"

static hs_stage stage;
static hs_lazy lazy;
static hs_tally tally;
static int16_t other[HS_MAX_N];

/* clang-format off */
EXPORT(stageValuesAt) int16_t *stage_values_at(void) { return stage.values; }
EXPORT(stageFactorsAt) int16_t *stage_factors_at(void) { return stage.factors; }
EXPORT(stageKind) hs_stage_kind stage_kind(void) { return stage.kind; }
EXPORT(stageSpan) size_t stage_span(void) { return stage.span; }
EXPORT(otherPolyAt) int16_t *other_poly_at(void) { return other; }
EXPORT(operationTallyAt) hs_tally *operation_tally_at(void) { return &tally; }
EXPORT(lazyFormedAt) uint32_t *lazy_formed_at(void) { return lazy.formed; }
EXPORT(lazyBound) uint32_t lazy_bound(void) { return lazy.formed_bound; }
EXPORT(lazyWrong) uint32_t lazy_wrong(void) { return lazy.wrong; }
/* clang-format on */

EXPORT(runStage)
bool run_stage(const hs_scheme *ring, hs_stage_kind butterfly, bool is_inverse, bool omits_twist,
               unsigned index)
{
    return hs_run_stage(ring, (hs_plan){butterfly, is_inverse, omits_twist}, index, &stage, &tally);
}

EXPORT(reverseOrder) void reverse_values(const hs_scheme *ring)
{
    hs_reverse_order(ring, stage.values);
}

/* Leaves the two sums in the other polynomial's place. */
EXPORT(evaluateTerms) void evaluate_terms(const hs_scheme *ring, uint16_t point)
{
    hs_evaluate(ring, stage.values, point, other);
}

EXPORT(multiplyEntries) void multiply_entries(const hs_scheme *ring)
{
    hs_multiply_entries(ring, stage.values, other, &tally);
}

/* Leaves the product in the factors' place. */
EXPORT(schoolbook) void schoolbook(const hs_scheme *ring)
{
    hs_schoolbook(ring, stage.factors, stage.values, other, &tally);
}

EXPORT(startLazily) void start_lazily(const hs_scheme *ring)
{
    hs_start_lazily(ring, &lazy, stage.values);
}

EXPORT(followLazily) void follow_lazily(const hs_scheme *ring, bool reduces_sums)
{
    hs_follow_lazily(ring, &lazy, &stage, reduces_sums);
}
