/** The text of docs/figures.md. */
import { DEFAULT_RUNS } from '#host/bench/bench.ts'
import { comparisonsForRow, type RowComparison } from '#host/bench/quoted.ts'
import { type Board, variantsOf } from '#host/peers/boards.ts'
import { grouped } from '#host/peers/describe.ts'
import type { Figure, ImageFigures } from './measure.ts'

export interface BoardFigures {
  readonly board: Board
  readonly images: readonly ImageFigures[]
}

const METHOD = `# Figures

\`npm run figures\` writes this page, and CI fails when a cycle count moves by more than 1% from it.

Every count of ours is **modelled** by the [virtual board](virtual-board.md), on the shipped images;
none is measured on silicon. The firmware times itself, as it does for \`hopescope bench\`.

- **Cycles** run from coins and message in memory to message and key in memory, with nothing cached
  from an earlier call. They include erasing secrets, and the stopwatch. A count that depends on
  the coins is a mean over ${DEFAULT_RUNS} fixed seeds. Signing repeats until an attempt is
  accepted, so its rows and those of \`ake\` are good to about 10%; \`bench --runs 1000\` settles them.
  The long-term keys of \`ake\` are made and pinned beforehand, as in its paper.
- **Stack** is the deepest over the same seeds, in bytes, the link server's frames included.
- **Flash** is the code and tables that remain when that part alone is linked, in bytes. The four
  key exchanges share theirs, and the parts share kernels, so they do not add up.
- **Others** are quoted from papers, or are their authors' code priced by the same model. Only the
  second kind compares exactly, since most papers ran with flash wait states.
- A set's transforms use that set's own ranges and orders. The forward one of M4 \`tuned\` takes only
  noise, which is all that an exchange gives it; the others' code takes any coefficients.

Times in WebAssembly are in [kernels-wasm.md](kernels-wasm.md).`

/** The 2016 paper's Table 2. */
const QUOTED_FLASH = { m4: 22_828, m0: 30_178 }

const unique = <T>(items: readonly T[]): T[] => [...new Set(items)]
const line = (cells: readonly string[]): string => `| ${cells.join(' | ')} |`

function table(header: readonly string[], rows: readonly (readonly string[])[]): string {
  const isNumeric = (column: number): boolean => rows.every((row) => /^[\d,]*$/.test(row[column]))
  const rule = header.map((_, column) => (isNumeric(column) ? '--:' : '---'))
  return [header, rule, ...rows].map(line).join('\n')
}

/** One row a name, and one column a set. */
function bySet(
  figures: readonly Figure[],
  sets: readonly string[],
  others?: (name: string) => string,
): string {
  const cell = (name: string, set: string): string => {
    const figure = figures.find((each) => each.name === name && each.variant === set)
    return figure ? grouped(figure.value) : ''
  }
  const rowOf = (name: string): string[] => [
    name,
    ...sets.map((set) => cell(name, set)),
    ...(others ? [others(name)] : []),
  ]
  const names = unique(figures.map(({ name }) => name))
  return table(['Name', ...sets, ...(others ? ['Others'] : [])], names.map(rowOf))
}

function sourcesOf(comparisons: readonly RowComparison[]): string {
  const rows = new Map(
    comparisons.map(({ label, origin, source, conditions }) => [
      `${label} ${source}`,
      [label, origin, source, conditions],
    ]),
  )
  return table(['Label', 'Origin', 'Source', 'Conditions'], [...rows.values()])
}

function boardSection({ board, images }: BoardFigures): string[] {
  const cpu = board.cpu.toUpperCase()
  const sets = variantsOf(board)
  const counts = images
    .flatMap(({ rows }) => rows)
    .map(({ name, variant, cycles }) => ({ name, variant, value: cycles ?? 0 }))
  const ofSets = counts.filter(({ variant }) => sets.includes(variant))
  const isOperation = ({ name }: Figure): boolean => name.includes('/')
  const theirs = (name: string): RowComparison[] => comparisonsForRow(name, board.cpu)
  const others = (name: string): string =>
    theirs(name)
      .map(({ label, cycles }) => `${grouped(cycles)} (${label})`)
      .join('; ')
  const ladder = counts
    .filter(({ variant }) => !sets.includes(variant))
    .sort((a, b) => a.name.localeCompare(b.name, 'en') || b.value - a.value)
  const facts = images[0].identity.board
  const leaking = images
    .flatMap(({ rows }) => rows)
    .filter(({ name, declares }) => name.includes('/') && declares?.leaks === '1')
    .map(({ name }) => `\`${name.split('/')[0]}\``)

  return [
    `## Cortex-${cpu}`,
    `${facts?.chip} at ${Number(facts?.clockHz) / 1e6} MHz, ${facts?.waitStates} wait states; ` +
      `${facts?.placement}; ${facts?.compiler}.`,
    `### ${cpu} operations, in cycles`,
    bySet(ofSets.filter(isOperation), sets, others),
    ...(leaking.length > 0 ? [`Exhibits that leak by design: ${unique(leaking).join(', ')}.`] : []),
    `### ${cpu} kernels, in cycles`,
    bySet(
      ofSets.filter((figure) => !isOperation(figure)),
      sets,
      others,
    ),
    `### ${cpu} ladder, in cycles`,
    '[ladder.md](ladder.md) explains each variant.',
    table(
      ['Name and variant', 'Cycles'],
      ladder.map(({ name, variant, value }) => [`${name}, ${variant}`, grouped(value)]),
    ),
    `### ${cpu} stack`,
    bySet(
      images.flatMap(({ stacks }) => stacks),
      sets,
    ),
    `### ${cpu} flash`,
    bySet(
      images.flatMap(({ flashes }) => flashes),
      sets,
    ),
    `The 2016 paper gives ${grouped(QUOTED_FLASH[board.cpu])} bytes for all of \`newhope\`, and ` +
      'no figure for the stack. ' +
      (board.cpu === 'm4' ? 'The AKE paper gives 32 KB for `ake`. ' : '') +
      'Whole images, with their drivers, link and reserved stack:',
    table(
      ['Image', 'Sets', 'Flash', 'RAM'],
      images.map(({ image, flashBytes, ramBytes }) => [
        image,
        board.images[image].join(', '),
        grouped(flashBytes),
        grouped(ramBytes),
      ]),
    ),
    `### ${cpu} sources`,
    sourcesOf(ofSets.flatMap(({ name }) => theirs(name))),
  ]
}

export const pageOf = (boards: readonly BoardFigures[]): string =>
  `${[METHOD, ...boards.flatMap(boardSection)].join('\n\n')}\n`
