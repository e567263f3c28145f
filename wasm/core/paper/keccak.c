/* The paper took Keccak from others. This set calls the tuned set's, so the module holds it once.
 */
#include "set/kernels.h"

__typeof__(hs_keccak_permute) hs_tuned_keccak_permute;
__typeof__(hs_keccak_xor_lanes) hs_tuned_keccak_xor_lanes;
__typeof__(hs_keccak_read_lanes) hs_tuned_keccak_read_lanes;

void hs_keccak_permute(hs_keccak_state *state)
{
    hs_tuned_keccak_permute(state);
}

void hs_keccak_xor_lanes(hs_keccak_state *state, const uint8_t *bytes, size_t lanes)
{
    hs_tuned_keccak_xor_lanes(state, bytes, lanes);
}

void hs_keccak_read_lanes(const hs_keccak_state *state, uint8_t *bytes, size_t lanes)
{
    hs_tuned_keccak_read_lanes(state, bytes, lanes);
}
