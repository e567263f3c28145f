import fc from 'fast-check'
import { expect, test } from 'vitest'
import { autocorrelation } from './autocorrelation.ts'

test('an alternating series, by hand', () => {
  const { lags } = autocorrelation([Int16Array.of(7, 3, 7, 3), Int16Array.of(3, 7, 3, 7)], 2)
  expect(lags).toEqual([
    { lag: 1, correlation: -1, chance: 6 ** -0.5 },
    { lag: 2, correlation: 1, chance: 0.5 },
  ])
})

test('a repeated pattern correlates fully at its period', () => {
  const patterns = fc.uniqueArray(fc.integer({ min: -999, max: 999 }), { minLength: 2 })
  fc.assert(
    fc.property(patterns, (pattern) => {
      const { lags } = autocorrelation([Int16Array.from([...pattern, ...pattern])], pattern.length)
      expect(lags.at(-1).correlation).toBeCloseTo(1, 10)
    }),
  )
})

test('there is no verdict on a constant, short or empty series', () => {
  for (const series of [[Int16Array.of(4, 4, 4, 4)], [Int16Array.of(1, 2)], []]) {
    expect(autocorrelation(series, 2)).toBeNull()
  }
})
