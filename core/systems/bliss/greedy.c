/* GreedySC: each rotation of the key is added or subtracted, whichever keeps v shorter.
 *
 * A word holds a coefficient of both halves, so one multiplication serves for two. The sum of the
 * words' products is <v1, t1> + 2^16 (<v1, t2> + <v2, t1>) + 2^32 <v2, t2>, and each of those is at
 * most |v| |s| < 264 * 43 in size. One pass adds a rotation and meets the next. */
#include "systems/bliss/parts.h"

#include <string.h>

/* Where X^index s goes on from position `at`. Before `index`, it has wrapped and is negated. */
static const int32_t *rotated(const int32_t *s, size_t index, size_t at)
{
    return s + (at - index) % BLISS_N;
}

void hs_bliss_greedy_shift(int32_t *v, const int32_t *s, const uint16_t *indices, size_t kappa)
{
    memset(v, 0, BLISS_N * sizeof *v);
    int32_t sign = 1;
    for (size_t k = 0; k < kappa; k++) {
        const size_t index = indices[k];
        const size_t next = indices[k + 1 < kappa ? k + 1 : k];
        int64_t sum = 0;
        for (size_t at = 0, end = 0; at < BLISS_N; at = end) {
            end = index > at ? index : BLISS_N;
            end = next > at && next < end ? next : end;
            const int64_t part =
                hs_bliss_add_and_meet(v + at, rotated(s, index, at), rotated(s, next, at), end - at,
                                      at < index ? -sign : sign);
            sum += at < next ? -part : part;
        }
        const int32_t overlap = (int16_t)sum + (int32_t)(sum >> 32) - ((int32_t)sum >> 31);
        sign = sign_of(-overlap);
    }
}
