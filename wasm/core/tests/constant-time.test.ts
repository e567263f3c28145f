/** The shipped module takes the same path, through the same addresses, whatever the secrets. */
import fc from 'fast-check'
import { describe, expect, test, vi } from 'vitest'
import { Core } from '../core.ts'
import { instrument } from './instrument.ts'

let digest = 0
const watch = {
  note(value) {
    digest = Math.imul(digest ^ (digest >>> 15) ^ Number(value), 0x9e3779b1) + 1
    return value
  },
}
const { instantiate } = WebAssembly
vi.spyOn(WebAssembly, 'instantiate').mockImplementationOnce((module, imports) =>
  instantiate(module, { ...imports, watch }),
)
const core = await Core.create(instrument('build/wasm/core.wasm'))

describe.each(core.schemes)('$name', (scheme) => {
  /** Of all the coins, only Alice's first 32 bytes decide the public seed of a. */
  function footprint(publicByte, secrets) {
    const options = { variant: 'tuned' }
    digest = 0
    const msgA = core.keygen(
      scheme,
      secrets.slice(0, scheme.bytes.coinsA).fill(publicByte, 0, 32),
      options,
    )
    const coinsB = secrets.slice(64, 64 + scheme.bytes.coinsB)
    const { msgB } = core.encaps(scheme, msgA, coinsB, options)
    msgB[secrets[0] * 4] ^= secrets[1] & 1 // so a CCA scheme rejects half the time
    core.decaps(scheme, msgB, options)
    return digest
  }
  const zeros = new Uint8Array(128)

  test('secrets steer no branch, address or division', () => {
    const expected = footprint(1, zeros)
    fc.assert(
      fc.property(fc.uint8Array({ minLength: 128, maxLength: 128 }), (secrets) => {
        expect(footprint(1, secrets)).toBe(expected)
      }),
      { numRuns: 25 },
    )
  })

  test('the check does see the public seed steer rejection sampling', () => {
    expect(footprint(2, zeros)).not.toBe(footprint(1, zeros))
  })
})
