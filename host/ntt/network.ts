/** A transform as a network of butterflies, with its rows in either order. */
import type { Plan, Poly, Ring, Stage, Transforms } from '#wasm/core/transforms.ts'

export const TOY_RINGS: readonly Ring[] = [
  { n: 8, q: 17, root: 3 },
  { n: 16, q: 97, root: 19 },
  { n: 32, q: 193, root: 11 },
]

/** A transform in place leaves one of its two ends in bit-reversed order. */
export type End = 'coefficients' | 'values'

export interface Network {
  readonly ring: Ring
  readonly plan: Plan
  readonly stages: readonly Stage[]
  /** For each row, the power of X that it holds at one end, and the value's index at the other. */
  readonly indices: Readonly<Record<End, Int16Array>>
  /** root^0 to root^(2n − 1). Value i is the polynomial at root^(2i + 1). */
  readonly powers: Int16Array
}

export const indicesTo = (n: number): number[] => [...Array(n).keys()]
export const inputEnd = ({ isInverse }: Plan): End => (isInverse ? 'values' : 'coefficients')
export const outputEnd = ({ isInverse }: Plan): End => (isInverse ? 'coefficients' : 'values')

/** The residue nearest to zero. */
export const centred = (value: number, q: number): number => (2 * value > q ? value - q : value)

export function powersOfRoot(transforms: Transforms): Int16Array {
  const { n, root } = transforms.ring
  const half = (sign: number): Int16Array => transforms.termsAt(Array(n).fill(sign), root).terms
  return Int16Array.of(...half(1), ...half(-1))
}

/** The end that lies in natural order in the core's memory. */
export const orderedInMemory = (plan: Plan): End =>
  plan.butterfly === 'cooley-tukey' ? outputEnd(plan) : inputEnd(plan)

/** The input in natural order, arranged as the core reads it. */
export const inMemoryOrder = (transforms: Transforms, plan: Plan, input: Poly): Poly =>
  orderedInMemory(plan) === inputEnd(plan) ? input : transforms.reversed(input)

/** The input is in natural order. `ordered` only renumbers the rows: the arithmetic is the same. */
export function networkOf(
  transforms: Transforms,
  plan: Plan,
  input: Poly,
  ordered: End = 'coefficients',
): Network {
  const { ring } = transforms
  const inMemory = transforms.stages(plan, inMemoryOrder(transforms, plan, input))
  const renumbered = (stage: Stage): Stage => ({
    kind: stage.kind,
    span: stage.span && ring.n / (2 * stage.span),
    values: transforms.reversed(stage.values),
    factors: transforms.reversed(stage.factors),
  })
  const natural = Int16Array.from(indicesTo(ring.n))
  const reversed = transforms.reversed(natural)
  return {
    ring,
    plan,
    stages: ordered === orderedInMemory(plan) ? inMemory : inMemory.map(renumbered),
    indices: { coefficients: reversed, values: reversed, [ordered]: natural },
    powers: powersOfRoot(transforms),
  }
}

/** The result, in natural order. */
export function outputOf({ plan, stages, indices }: Network): Int16Array {
  const { values } = stages[stages.length - 1]
  return indices[outputEnd(plan)].map((row) => values[row]) // reversing twice changes nothing
}

/** One butterfly of a stage. */
export interface Pair {
  readonly top: number
  readonly bottom: number
  readonly twiddle: number
}

export function pairAt({ span, factors }: Stage, row: number): Pair {
  return { top: row & ~span, bottom: row | span, twiddle: factors[row | span] }
}

export const pairsOf = (stage: Stage): Pair[] =>
  indicesTo(stage.values.length).flatMap((row) => (row & stage.span ? pairAt(stage, row) : []))

/** For each stage, the bits in which a row may differ from an input's and still depend on it. */
export function spreadsOf(stages: readonly Stage[]): number[] {
  let spread = 0
  return stages.map(({ span }) => (spread |= span))
}

/** X^degree − constant. Its remainder fills `degree` rows from `firstRow`. */
export interface Factor {
  readonly degree: number
  readonly constant: number
  readonly firstRow: number
}

/**
 * The factors of X^n + 1 at each stage of a forward Cooley-Tukey network with its coefficients in
 * order. A block's twiddle w splits X^2s − w² into X^s − w and X^s + w.
 */
export function factorsOf({ ring: { n, q }, stages }: Network): Factor[][] {
  return stages.map((stage) => {
    const degree = stage.span
    if (degree === 0) return [{ degree: n, constant: q - 1, firstRow: 0 }]
    return indicesTo(n / degree).map((block) => {
      const { twiddle } = pairAt(stage, block * degree)
      return { degree, constant: block % 2 ? q - twiddle : twiddle, firstRow: block * degree }
    })
  })
}

/** The orders that come from sorting into even and odd, then each half likewise, and so on. */
export function evenOddOrders(n: number): number[][] {
  const orders = [indicesTo(n)]
  for (let bit = 1; 2 * bit < n; bit *= 2) {
    const last = orders[orders.length - 1]
    const size = n / bit
    const group = (at: number): number[] => last.slice(at * size, (at + 1) * size)
    orders.push(indicesTo(bit).flatMap((at) => group(at).sort((a, b) => (a & bit) - (b & bit))))
  }
  return orders
}
