/** The numbers mod q on a clock face: 0 at the top, and a whole turn for q. */
import type { Vector } from '#wasm/core/groups.ts'

export const onCircle = (turns: number, radius: number): Vector => [
  radius * Math.sin(2 * Math.PI * turns),
  -radius * Math.cos(2 * Math.PI * turns),
]

export const turnsAt = ([x, y]: Vector): number => Math.atan2(x, -y) / (2 * Math.PI)

/** Less than a whole turn, either way round. */
export function arcPath(from: number, to: number, radius: number): string {
  const flags = `${Math.abs(to - from) > 0.5 ? 1 : 0} ${to > from ? 1 : 0}`
  return `M${onCircle(from, radius)}A${radius} ${radius} 0 ${flags} ${onCircle(to, radius)}`
}

export const sectorPath = (from: number, to: number, inner: number, outer: number): string =>
  `${arcPath(from, to, outer)}L${arcPath(to, from, inner).slice(1)}Z`
