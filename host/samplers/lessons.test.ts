import { createHash } from 'node:crypto'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { emptyTrace } from '#wasm/core/trace.ts'
import { nodePeers } from '../node.ts'
import { bitsOfNoise, compareWithGaussian, walkOf, wordsOfUniform } from './lessons.ts'

const { core } = await nodePeers('build').wasm()

test.each(core.schemes)(
  "the walks and words of $name end at the exchange's own values",
  (scheme) => {
    const property = fc.property(fc.uint8Array({ minLength: 64, maxLength: 64 }), (coins) => {
      const trace = emptyTrace()
      core.keygen(scheme, coins.slice(0, scheme.bytes.coinsA), { trace })
      const { s, e, a_hat } = trace.polys
      const ends = (tag) =>
        bitsOfNoise(core, trace.bytes.noise_seed_a, tag, scheme).map((bits) => walkOf(bits).at(-1))
      expect([ends(0), ends(1)]).toEqual([[...s], [...e]])

      const { seed } = trace.bytes
      const words = wordsOfUniform(core, seed, scheme)
      const perStream = scheme.family === '2016' ? scheme.n : 64
      const unread = words.map(({ word }) => word)
      for (let index = 0; index < scheme.n / perStream; index++) {
        const last = words.findIndex(({ entry }) => entry?.index === (index + 1) * perStream - 1)
        const read = Uint16Array.from(unread.splice(0, unread.length - (words.length - 1 - last)))
        const input = Uint8Array.of(...seed, ...(scheme.family === '2016' ? [] : [index]))
        const shake = createHash('shake128', { outputLength: read.byteLength })
        expect(Buffer.from(read.buffer)).toEqual(shake.update(input).digest())
      }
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
