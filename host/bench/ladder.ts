/** Rows of a benchmark as ladders: the variants of one name, each after the one it builds on. */
import type { Row } from './bench.ts'

export interface Rung {
  readonly row: Row
  /** The row that it builds on, if that was timed too. */
  readonly below?: Row
}

/** The timing model cannot tell closer counts apart. */
export const TIE = 0.02

/** Side branches come first, so each ladder ends on its longest climb. */
function climb(rows: readonly Row[], below?: Row): Rung[] {
  const baseOf = (row: Row) => rows.find(({ variant }) => variant === row.declares?.builds_on)
  return rows
    .filter((row) => baseOf(row) === below)
    .map((row) => [{ row, below }, ...climb(rows, row)])
    .sort((a, b) => a.length - b.length)
    .flat()
}

/** By name, in order of first appearance. */
export function laddersOf(rows: readonly Row[]): Map<string, Rung[]> {
  const named = (name: string) => rows.filter((row) => row.name === name)
  return new Map([...new Set(rows.map(({ name }) => name))].map((n) => [n, climb(named(n))]))
}

/** What the rung's technique bought, such as "−7.5% from montgomery". */
export function describeStep({ row, below }: Rung): string {
  if (!row.cycles || !below?.cycles) return ''
  const change = row.cycles / below.cycles - 1
  if (Math.abs(change) < TIE) return `ties with ${below.variant}`
  return `${change < 0 ? '−' : '+'}${Math.abs(100 * change).toFixed(1)}% from ${below.variant}`
}
