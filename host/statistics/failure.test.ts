import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Groups } from '#wasm/core/groups.ts'
import { core } from '#wasm/core/tests/fixture.ts'
import { replyBytes, runTrials } from '#wasm/core/trials.ts'
import { log2BitFailure, log2Failure } from './failure.ts'
import { rateInterval } from './interval.ts'

const groups = new Groups(core)
const seed = new Uint8Array(32).fill(7)

// Found by convolving the exact distributions, in a separate program.
test.each([
  ['newhope', {}, -112.2],
  ['newhope-simple', {}, -122.7],
  ['jarjar', {}, -50.3],
  ['jarjar-simple', {}, -53.9],
  ['jarjar-simple', { k: 8 }, -400.0],
  ['newhope-simple', { k: 8 }, -418.9],
])('%s %o fails with a chance of 2^%d', (name, change, expected) => {
  const estimate = log2Failure(groups, { ...core.scheme(name), ...change })
  expect(Math.abs(estimate - expected)).toBeLessThan(0.11)
})

// Failures per bit that a separate program predicted, and saw.
test.each([
  ['jarjar', 0.00041, 0.00037],
  ['jarjar-simple', 0.00019, 0.00018],
  ['newhope', 0.00102, 0.00088],
  ['newhope-simple', 0.00043, 0.00038],
])('%s at k = 64 is predicted and seen to fail', (name, predicted, seen) => {
  const noisy = { ...core.scheme(name), k: 64 }
  expect(2 ** log2BitFailure(groups, noisy) / predicted).toBeCloseTo(1, 1)
  const { trials, failures, wrongBits } = runTrials(core, noisy, seed, 800)
  const expected = seen * 256 * trials
  expect(Math.abs(wrongBits - expected)).toBeLessThan(3.5 * Math.sqrt(expected))
  expect(rateInterval(failures, trials).low).toBeLessThan(2 ** log2Failure(groups, noisy))
})

test('toys fail at their known rates, or cannot', () => {
  const toy = { method: 'reconcile', n: 8, q: 17, root: 3, k: 1, group: 2, compressedBits: 3 }
  for (const [method, rate] of [
    ['reconcile', 0.072],
    ['encode', 0.116],
  ]) {
    const { trials, failures } = runTrials(core, { ...toy, method }, seed, 20_000)
    expect(Math.abs(failures / trials - rate)).toBeLessThan(0.008)
    const safe = { ...toy, method, q: 97, root: 8 }
    expect(log2Failure(groups, safe)).toBe(-Infinity)
    expect(runTrials(core, safe, seed, 2000).failures).toBe(0)
  }
})

test('trials in batches equal trials at once', () => {
  const noisy = { ...core.scheme('jarjar'), k: 90 }
  const first = runTrials(core, noisy, seed, 7)
  expect(first.wrongBits).toBeGreaterThan(0)
  expect(runTrials(core, noisy, seed, 13, first)).toEqual(runTrials(core, noisy, seed, 20))
})

test('more noise never lowers the estimate', () => {
  const parameters = fc.record({
    method: fc.constantFrom('reconcile', 'encode'),
    n: fc.constantFrom(8, 64, 512, 1024),
    q: fc.constantFrom(17, 97, 3329, 12289),
    k: fc.oneof(fc.integer({ min: 1, max: 6 }), fc.integer({ min: 17, max: 254 })),
    group: fc.constantFrom(1, 2, 4),
    compressedBits: fc.integer({ min: 1, max: 8 }),
  })
  fc.assert(
    fc.property(parameters, (quiet) => {
      const louder = log2Failure(groups, { ...quiet, k: quiet.k + 1 })
      expect(louder).toBeGreaterThanOrEqual(log2Failure(groups, quiet))
      expect(louder).toBeLessThanOrEqual(0)
    }),
  )
})

test('replies have their published sizes', () => {
  expect(core.schemes.map((scheme) => replyBytes(core, scheme))).toEqual([
    2048, 2176, 1024, 1088, 1088, 2176, 1120, 2208,
  ])
})

test('an interval ends where the binomial tail is 2.5%', () => {
  const atMost = (events, trials, p) => {
    let [term, sum] = [(1 - p) ** trials, 0]
    for (let i = 0; i <= events; i++) {
      sum += term
      term *= (((trials - i) / (i + 1)) * p) / (1 - p)
    }
    return sum
  }
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 40 }), fc.integer({ min: 1, max: 5000 }), (x, rest) => {
      const { low, high } = rateInterval(x, x + rest)
      expect(atMost(x - 1, x + rest, low)).toBeCloseTo(0.975, 6)
      expect(atMost(x, x + rest, high)).toBeCloseTo(0.025, 6)
    }),
  )
  expect(rateInterval(0, 500)).toEqual({ low: 0, high: expect.closeTo(1 - 0.025 ** (1 / 500), 9) })
  expect(rateInterval(9, 9)).toEqual({ low: expect.closeTo(0.025 ** (1 / 9), 9), high: 1 })
})
