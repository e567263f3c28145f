/** Exact distributions on the integers. */
import { normalTails } from '../statistics/chi-square.ts'

export interface Distribution {
  readonly least: number
  /** Of least, least + 1, …. No other value can occur. */
  readonly chances: Float64Array
}

/** The values from `least` to `most`, in proportion to their weights. */
export function weighted(
  least: number,
  most: number,
  weight: (value: number) => number,
): Distribution {
  const weights = Float64Array.from({ length: most - least + 1 }, (_, i) => weight(least + i))
  const total = weights.reduce((sum, each) => sum + each)
  return { least, chances: weights.map((each) => each / total) }
}

export const chanceOf = ({ least, chances }: Distribution, value: number): number =>
  chances[value - least] ?? 0

/** Row 2k of Pascal's triangle, over 4^k. */
export function binomial(k: number): Distribution {
  const ways = [1]
  for (let i = 1; i <= 2 * k; i++) ways.push((ways[i - 1] * (2 * k - i + 1)) / i)
  return weighted(-k, k, (value) => ways[k - Math.abs(value)])
}

export const uniform = (q: number): Distribution => weighted(0, q - 1, () => 1)

/** A 16-bit word mod q. */
export const wordModulo = (q: number): Distribution =>
  weighted(0, q - 1, (value) => Math.ceil((2 ** 16 - value) / q))

/** The chance that a normal value of deviation sigma rounds to `value`. */
export function roundedGaussianChance(sigma: number, value: number): number {
  const beyond = (x: number): number => normalTails(x / sigma)
  const size = Math.abs(value)
  return size === 0 ? 1 - beyond(0.5) : (beyond(size - 0.5) - beyond(size + 0.5)) / 2
}

export function momentsOf({ least, chances }: Distribution): { mean: number; variance: number } {
  const mean = chances.reduce((sum, chance, i) => sum + chance * (least + i), 0)
  const variance = chances.reduce((sum, chance, i) => sum + chance * (least + i - mean) ** 2, 0)
  return { mean, variance }
}

/** In bits: the fewest random bits a sample that any sampler can average. */
export const entropyOf = ({ chances }: Distribution): number =>
  chances.reduce((sum, chance) => (chance > 0 ? sum - chance * Math.log2(chance) : sum), 0)
