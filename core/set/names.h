/* Gives each set its own symbols: with -DHS_SET=tuned, hs_ntt is hs_tuned_ntt.
 * Assembly includes this too, and names its own symbols with HS_IN_SET. */
#ifndef HS_NAMES_H
#define HS_NAMES_H

#define HS_JOIN(set, name)   hs_##set##_##name
#define HS_EXPAND(set, name) HS_JOIN(set, name)
#define HS_IN_SET(name)      HS_EXPAND(HS_SET, name)

#define hs_keccak_permute      HS_IN_SET(keccak_permute)
#define hs_keccak_xor_lanes    HS_IN_SET(keccak_xor_lanes)
#define hs_keccak_read_lanes   HS_IN_SET(keccak_read_lanes)
#define hs_chacha20_block      HS_IN_SET(chacha20_block)
#define hs_noise               HS_IN_SET(noise)
#define hs_add_noise           HS_IN_SET(add_noise)
#define hs_plain_noise         HS_IN_SET(plain_noise)
#define hs_ntt                 HS_IN_SET(ntt)
#define hs_intt                HS_IN_SET(intt)
#define hs_add_uniform_product HS_IN_SET(add_uniform_product)
#define hs_chunked_noise       HS_IN_SET(chunked_noise)
#define hs_add_chunked_noise   HS_IN_SET(add_chunked_noise)
#define hs_add_chunked_product HS_IN_SET(add_chunked_product)
#define hs_pack                HS_IN_SET(pack)
#define hs_multiply_packed     HS_IN_SET(multiply_packed)
#define hs_help_rec            HS_IN_SET(help_rec)
#define hs_rec                 HS_IN_SET(rec)
#define hs_conceal             HS_IN_SET(conceal)
#define hs_reveal              HS_IN_SET(reveal)

#define hs_sponge_start HS_IN_SET(sponge_start)
#define hs_sha3_256     HS_IN_SET(sha3_256)
#define hs_sha3_512     HS_IN_SET(sha3_512)
#define hs_shake256     HS_IN_SET(shake256)
#define hs_nist         HS_IN_SET(nist)
#define hs_kernels      HS_IN_SET(kernels)
#define hs_samplers     HS_IN_SET(samplers)

#endif
