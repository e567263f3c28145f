import fc from 'fast-check'
import { expect, test } from 'vitest'
import { chiSquare, chiSquareTail, normalTails } from './chi-square.ts'

const cells = (observed, expected) =>
  observed.map((count, i) => ({ observed: count, expected: expected[i] }))

test('the tails match the printed tables', () => {
  expect(chiSquareTail(3.841, 1)).toBeCloseTo(0.05, 4)
  expect(chiSquareTail(29.588, 10)).toBeCloseTo(0.001, 6)
  expect(chiSquareTail(135.807, 100)).toBeCloseTo(0.01, 5)
  expect(normalTails(1.96)).toBeCloseTo(0.05, 4)
})

test("Mendel's peas fit 9:3:3:1", () => {
  const fit = chiSquare(cells([315, 108, 101, 32], [312.75, 104.25, 104.25, 34.75]))
  expect([fit.statistic.toFixed(3), fit.degrees, fit.p.toFixed(3)]).toEqual(['0.470', 3, '0.925'])
})

test('rare cells are pooled at both ends', () => {
  const fit = chiSquare(cells([1, 0, 14, 20, 13, 0, 2], [0.01, 2.99, 12, 20, 12, 2.99, 0.01]))
  expect(fit.degrees).toBe(2)
  expect(fit.statistic).toBeCloseTo(0, 10)
})

test('there is no verdict on fewer than 20 samples', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(3), { maxLength: 6 }), (counts) => {
      expect(chiSquare(cells(counts, counts))).toBeNull()
    }),
  )
})
