/** Pearson's test of counts against a known distribution. */
import gammainc from '@stdlib/math-base-special-gammainc'

/** Cells are pooled until they expect this many, below which the test's own theory fails. */
export const LEAST_EXPECTED = 10

export interface ChiSquare {
  readonly statistic: number
  readonly degrees: number
  /** The chance that a true sampler fits this badly or worse. */
  readonly p: number
}

export const chiSquareTail = (statistic: number, degrees: number): number =>
  gammainc(statistic / 2, degrees / 2, true, true)

/** The chance that a standard normal value lies further than z from 0, on either side. */
export const normalTails = (z: number): number => chiSquareTail(z * z, 1)

/** Null if there are too few samples to fill two cells. */
export function chiSquare(
  cells: readonly { readonly observed: number; readonly expected: number }[],
): ChiSquare | null {
  const pools = [{ observed: 0, expected: 0 }]
  let unpooled = cells.reduce((sum, cell) => sum + cell.expected, 0)
  for (const { observed, expected } of cells) {
    if (pools[0].expected >= LEAST_EXPECTED && unpooled >= LEAST_EXPECTED) {
      pools.unshift({ observed: 0, expected: 0 })
    }
    pools[0].observed += observed
    pools[0].expected += expected
    unpooled -= expected
  }
  const degrees = pools.length - 1
  if (degrees === 0) return null
  const statistic = pools.reduce(
    (sum, { observed, expected }) => sum + (observed - expected) ** 2 / expected,
    0,
  )
  return { statistic, degrees, p: chiSquareTail(statistic, degrees) }
}
