import { createHash } from 'node:crypto'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { emptyTrace } from '#wasm/core/trace.ts'
import { nodePeers } from '../node.ts'
import { bitsOfNoise, compareWithGaussian, noiseOf, walkOf, wordsOfUniform } from './lessons.ts'

const { core } = await nodePeers('build').wasm()

test.each(core.schemes)(
  "the walks and words of $name end at the exchange's own values",
  (scheme) => {
    const property = fc.property(fc.uint8Array({ minLength: 64, maxLength: 64 }), (coins) => {
      const trace = emptyTrace()
      core.keygen(scheme, coins, { trace })
      const { s, e, a_hat } = trace.polys
      const ends = (tag) =>
        bitsOfNoise(core, coins.slice(32), tag, scheme).map((bits) => walkOf(bits).at(-1))
      expect([ends(0), ends(1)]).toEqual([[...s], [...e]])
      expect(noiseOf(core, coins.slice(32), scheme.k)).toEqual(s)

      const words = wordsOfUniform(core, trace.bytes.seed, scheme.n)
      const shake = createHash('shake128', { outputLength: 2 * words.length })
      expect(Buffer.from(Uint16Array.from(words, ({ word }) => word).buffer)).toEqual(
        shake.update(trace.bytes.seed).digest(),
      )
      expect(words.map(({ entry }) => entry !== null)).toEqual(
        words.map(({ word }) => word < 61445),
      )
      expect(words.flatMap(({ entry }) => (entry ? [[entry.index, entry.value]] : []))).toEqual([
        ...a_hat.entries(),
      ])
    })
    fc.assert(property, { numRuns: 5 })
  },
)

test("the comparison with the Gaussian agrees with Python's math module", () => {
  const { distance, divergence } = compareWithGaussian(16)
  expect(distance).toBeCloseTo(0.0024592727744341338, 12)
  expect(divergence).toBeCloseTo(1.0006357302576925, 12)
})
