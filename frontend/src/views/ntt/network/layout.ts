/** Where a network's rows and columns lie. */
import { type End, inputEnd, type Network, outputEnd } from '#host/ntt/network.ts'
import { digitsOf, type Slots, slots } from '../parts/Cells.tsx'
import { widthOf } from '../parts/size.ts'

export const HEADING = 26
const LEAST_PITCH = 21

/** Drawings of this height share their rows. */
export const heightFor = (n: number, wanted: number): number =>
  Math.max(wanted, HEADING + n * LEAST_PITCH)
export const rowsOf = (n: number, height: number): Slots => slots(HEADING, height, n)

/** A box for a number of so many digits, in type of at most this size. */
export type Box = Readonly<Record<'width' | 'height' | 'digits' | 'size', number>>

interface Layout {
  readonly rows: Slots
  readonly xs: readonly number[]
  readonly size: number
  readonly node: Box
  /** A twiddle's box, whose width is 0 where there is no room for one. */
  readonly badge: Box
}

interface Space {
  readonly width: number
  readonly height: number
  readonly zoom: number
  /** Values are named "value 3", and not by their roots. */
  readonly numbersValues?: boolean
}

export function layOut(network: Network, space: Space): Layout {
  const { stages, ring, plan } = network
  const { width, height, zoom, numbersValues } = space
  const rows = rowsOf(ring.n, height)
  const digits = digitsOf(ring.q)
  const isNarrow = width / stages.length < 95
  const size = Math.min((isNarrow ? 13 : 17) * zoom, rows.pitch * 0.6)
  const nodeWidth = widthOf(digits, size) + size * (isNarrow ? 0.5 : 0.9)
  const room = (end: End): number =>
    widthOf(end === 'coefficients' ? 2 : digits + (numbersValues ? 4 : 2.6), size * 0.9) + 8
  const first = room(inputEnd(plan)) + nodeWidth / 2
  const last = width - room(outputEnd(plan)) - nodeWidth / 2
  const shares = stages.map(({ span }, at): number => (at === 0 ? 0 : span ? 1 : 0.74))
  const unit = (last - first) / shares.reduce((sum, share) => sum + share)
  let x = first
  const xs = shares.map((share) => (x += share * unit))
  const badgeSize = Math.max(10, size * 0.78)
  const badgeWidth = widthOf(digits + 1, badgeSize) + 4
  return {
    rows,
    xs,
    size,
    node: { width: nodeWidth, height: Math.min(rows.pitch - 3, size * 1.75), digits, size },
    badge: {
      width: unit > nodeWidth + badgeWidth + 20 ? badgeWidth : 0,
      height: Math.min(rows.pitch - 5, badgeSize * 1.5),
      digits: digits + 1,
      size: badgeSize,
    },
  }
}
