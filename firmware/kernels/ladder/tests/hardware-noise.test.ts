/** Noise from the virtual F407's generator, through the link. */
import { createHash } from 'node:crypto'
import gammainc from '@stdlib/math-base-special-gammainc'
import { describe, expect, test, vi } from 'vitest'
import { rig } from '../../../tests/rig.ts'
import { Q, VARIANTS } from './enrolled.ts'
import { schemeOf } from './oracle.ts'

const SAMPLES = 2 ** 16
const UNLIKELY = 1e-4

// The virtual generator draws from here. A fixed stream makes the statistics repeatable.
const stream = createHash('shake128', { outputLength: 2 ** 22 })
  .update('noise')
  .digest()
let drawn = 0
vi.spyOn(crypto, 'getRandomValues').mockImplementation((array) => {
  new Uint8Array(array.buffer).set(stream.subarray(drawn, drawn + array.byteLength))
  drawn += array.byteLength
  return array
})

async function draw(variant) {
  const samples = []
  while (samples.length < SAMPLES) {
    const { output } = await variant.peer.runKernel(variant, new Uint8Array(2 * variant.n))
    for (const value of new Uint16Array(output.slice().buffer)) samples.push(value - Q)
  }
  return samples
}

/** Pearson's test against the centred binomial. Each tail is pooled beyond three deviations. */
function pValue(samples, k) {
  const edge = Math.floor(3 * Math.sqrt(k / 2))
  const binOf = (value) => Math.max(-edge, Math.min(edge, value)) + edge
  const [observed, expected] = [0, 1].map(() => Array(2 * edge + 1).fill(0))
  for (const sample of samples) observed[binOf(sample)]++
  for (let ones = 0, chance = 4 ** -k; ones <= 2 * k; ones++) {
    expected[binOf(ones - k)] += chance * samples.length
    chance *= (2 * k - ones) / (ones + 1)
  }
  const statistic = expected.reduce((sum, e, bin) => sum + (observed[bin] - e) ** 2 / e, 0)
  return gammainc(statistic / 2, edge, true, true)
}

describe.each(VARIANTS.filter((v) => v.isRandom).map((v) => [v.title, v]))('%s', (_, variant) => {
  const { k } = schemeOf(variant.n)

  test('is centred binomial, and independent from one sample, batch or call to the next', async () => {
    const samples = await draw(variant)
    expect(pValue(samples, k)).toBeGreaterThan(UNLIKELY)
    for (const near of [k - 1, k + 1]) expect(pValue(samples, near)).toBeLessThan(UNLIKELY)
    for (const lag of [1, 2, 32, variant.n / 4, variant.n]) {
      const sum = samples.reduce((total, x, i) => total + x * samples.at(i - lag), 0)
      const deviations = sum / (k / 2) / Math.sqrt(SAMPLES)
      expect(Math.abs(deviations), `lag ${lag}`).toBeLessThan(4)
    }
  })

  test.each([
    ['rng-silent', 'never became ready'],
    ['rng-seed-error', 'seed error'],
    ['rng-clock-error', 'clock error'],
    ['rng-repeats', 'repeated a word'],
  ])('gives no samples with the defect %s', async (defect, cause) => {
    const { peer } = await rig(variant.image, { defects: [defect] })
    await expect(peer.runKernel(variant)).rejects.toThrow(cause)
  })
})
