/** Analyses side by side, with their conditions, as a file. */
import Papa from 'papaparse'
import { CAUSES } from '../meter/trace.ts'
import { summaryOf } from './summary.ts'
import type { Analysis } from './types.ts'
import { CAUSE_NAMES, describeLead } from './wording.ts'

export interface Named {
  name: string
  analysis: Analysis
}

export const EXPORT_FORMATS = ['csv', 'json', 'md', 'tex'] as const
export type ExportFormat = (typeof EXPORT_FORMATS)[number]

type Cell = string | number | null
const BUILD_DIGITS = 12
const yesOrNo = (verdict: boolean | null): Cell =>
  verdict === null ? null : verdict ? 'yes' : 'no'

/** A header, then a row for each figure or condition, with a column for each kernel. */
export function tableOf(kernels: readonly Named[]): Cell[][] {
  const all = kernels.map(({ analysis }) => analysis)
  const row = (label: string, cell: (analysis: Analysis) => Cell | undefined): Cell[] => [
    label,
    ...all.map((analysis) => cell(analysis) ?? null),
  ]
  const [first] = all
  const layers = Array.from(
    { length: Math.max(...all.map(({ layers }) => layers.length)) },
    (_, i) => i,
  )
  const rows = [
    row('Cycles', (one) => one.cycles),
    row('Beside the first', (one) =>
      one !== first && one.cycles && first.cycles ? describeLead(one.cycles, first.cycles) : null,
    ),
    ...layers.map((i) => row(`Cycles in layer ${i + 1}`, (one) => one.layers[i]?.cycles)),
    row('Cycles in no layer', (one) => one.other.cycles),
    ...CAUSES.map((cause) => row(`Cycles of ${CAUSE_NAMES[cause]}`, (one) => one.causes[cause])),
    row('Bytes of code', (one) => one.bytes.code),
    row('Bytes of tables', (one) => one.bytes.tables),
    row('Bytes of stack', (one) => one.bytes.stack),
    row('Correct', (one) => yesOrNo(one.correct)),
    row('Faulty layer', (one) => one.mistake?.layer),
    row('Constant time', (one) => yesOrNo(one.constantTime)),
    row('Direction', (one) => one.convention?.direction),
    row('Ring', (one) => one.convention?.ring),
    row('Root', (one) => one.convention?.root),
    row('Factor', (one) => one.convention?.factor),
    row('Order in', (one) => one.convention?.inputOrder),
    row('Order out', (one) => one.convention?.outputOrder),
    row('Bits a coefficient', (one) => one.width),
    row('n', (one) => one.conditions.n),
    row('q', (one) => one.conditions.q),
    row('Least input', (one) => one.conditions.range?.low),
    row('Greatest input', (one) => one.conditions.range?.high),
    row('Function', ({ conditions }) => `${conditions.symbol}(${conditions.args.join(', ')})`),
    row('Origin of counts', (one) => one.conditions.origin),
    row('Core', (one) => `Cortex-${one.conditions.cpu.toUpperCase()}`),
    row('Flash wait states', (one) => one.conditions.waitStates),
    row('Compiler', ({ conditions: { compiler, flags } }) =>
      flags ? [compiler ?? 'GCC', ...flags].join(' ') : compiler,
    ),
    row('Build', (one) => `sha256:${one.conditions.build.slice(0, BUILD_DIGITS)}`),
    row('Seed', (one) => one.conditions.seed),
  ]
  const header = ['Kernel', ...kernels.map(({ name }) => name)]
  return [header, ...rows.filter((cells) => cells.slice(1).some((cell) => cell !== null))]
}

const oneLine = (cell: Cell): string => String(cell ?? '').replace(/\s+/g, ' ')

function markdown([header, ...rows]: Cell[][]): string[] {
  const escaped = (cell: Cell): string => oneLine(cell).replace(/[\\`*_[\]<>|&~$]/g, '\\$&')
  const line = (cells: string[]): string => `| ${cells.join(' | ')} |`
  const rule = header.map((_, column) => (column === 0 ? '---' : '--:'))
  return [header.map(escaped), rule, ...rows.map((cells) => cells.map(escaped))].map(line)
}

const LATEX_NAMES: Record<string, string> = {
  '\\': 'textbackslash',
  '^': 'textasciicircum',
  '~': 'textasciitilde',
  '<': 'textless',
  '>': 'textgreater',
  '|': 'textbar',
}

function latex([header, ...rows]: Cell[][]): string[] {
  const escaped = (cell: Cell): string =>
    oneLine(cell).replace(/[\\^~<>|&%$#_{}]/g, (sign) =>
      sign in LATEX_NAMES ? `\\${LATEX_NAMES[sign]}{}` : `\\${sign}`,
    )
  const line = (cells: Cell[]): string => `${cells.map(escaped).join(' & ')} \\\\`
  const columns = `l${'r'.repeat(header.length - 1)}`
  return [
    `\\begin{tabular}{${columns}}`,
    '\\hline',
    line(header),
    '\\hline',
    ...rows.map(line),
    '\\hline',
    '\\end{tabular}',
  ]
}

/** The JSON is one kernel's summary, or a list of several. */
export function exportAs(format: ExportFormat, kernels: readonly Named[]): string {
  if (format === 'json') {
    const summaries = kernels.map(({ name, analysis }) => ({ name, ...summaryOf(analysis) }))
    return `${JSON.stringify(summaries.length === 1 ? summaries[0] : summaries, null, 2)}\n`
  }
  const table = tableOf(kernels)
  if (format === 'csv') return `${Papa.unparse(table, { escapeFormulae: true })}\r\n`
  return `${(format === 'md' ? markdown : latex)(table).join('\n')}\n`
}
