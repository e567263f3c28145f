/** The rows of `bench`, for people. */
import type { Row } from '../bench/bench.ts'
import { describeStep, laddersOf, type Rung } from '../bench/ladder.ts'
import { comparisonsForRow, type RowComparison } from '../bench/quoted.ts'
import { grouped } from '../peers/describe.ts'
import { table } from './common.ts'

const LANGUAGES: Record<string, string> = { c: 'C', assembly: 'assembly' }
const INDENT = '    '
/** Up to 92 characters that end at a space. */
const WRAPPED_LINE = /\S.{0,91}(?=\s|$)|\S+/g

const wrapped = (text: string): string[] => (text.match(WRAPPED_LINE) ?? []).map((l) => INDENT + l)

function cellsOf(rung: Rung): string[] {
  const { name, variant, cycles, microseconds, declares } = rung.row
  const figure = microseconds?.toFixed(2) ?? (cycles ? grouped(cycles) : 'no count')
  const remarks = [describeStep(rung), declares?.leaks === '1' ? 'leaks: an exhibit' : '']
  const language = LANGUAGES[declares?.language ?? ''] ?? ''
  return [name, variant, figure, language, remarks.filter(Boolean).join('; ')]
}

const noteOn = ({ declares }: Row): string[] =>
  declares?.note ? [...wrapped(declares.note), ...wrapped(`Source: ${declares.source}.`)] : []

function othersFigures(figures: RowComparison[]): string[] {
  if (figures.length === 0) return []
  const cells = figures.map((f) => [f.label, grouped(f.cycles), `${f.origin}: ${f.conditions}`])
  return ['Published work:', ...table(cells, [1]).map((line) => INDENT + line)]
}

export interface Layout {
  unit: string
  /** Adds each variant's idea and source, and others' figures for `cpu`. */
  notes?: boolean
  cpu?: string
}

export function benchTable(rows: readonly Row[], { unit, notes, cpu = '' }: Layout): string[] {
  const ladders = laddersOf(rows)
  const rungs = [...ladders.values()].flat()
  const [heading, ...lines] = table([['name', 'variant', unit, '', ''], ...rungs.map(cellsOf)], [2])
  const linesOf = (rung: Rung) => [lines[rungs.indexOf(rung)], ...(notes ? noteOn(rung.row) : [])]
  const areApart = notes || rungs.length > ladders.size
  return [
    heading,
    ...[...ladders].flatMap(([name, ladder], index) => [
      ...(areApart && index > 0 ? [''] : []),
      ...ladder.flatMap(linesOf),
      ...(notes ? othersFigures(comparisonsForRow(name, cpu)) : []),
    ]),
  ]
}
