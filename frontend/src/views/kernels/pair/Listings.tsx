import { type ReactElement, useMemo } from 'react'
import type { ListedInstruction } from '#host/kernels/types.ts'
import { choiceParam, integerParam, type Param, useParam } from '../../../state/params.ts'
import { Segmented, Select } from '../../../ui/controls.tsx'
import { Figure } from '../../../ui/Figure.tsx'
import { Legend } from '../parts/Legend.tsx'
import { CAUSE_KEYS } from './causes.ts'
import { type Contender, conditionsOfPair, type PairProps } from './contenders.ts'
import { Listing } from './Listing.tsx'

const EVERY_LAYER = -1
const LAYER = integerParam('layer', EVERY_LAYER, EVERY_LAYER, 15)
const LINES = choiceParam('lines', ['all', 'stalls', 'dearest'])
const LINE_OPTIONS = [
  { value: 'all', label: 'In order' },
  { value: 'stalls', label: 'Those that stall' },
  { value: 'dearest', label: 'Dearest first' },
] as const

const addressParam = (name: string): Param<number> => ({
  name,
  initial: 0,
  expects: 'an address in hex',
  parse: (text) => (/^[\da-f]{1,8}$/i.test(text) ? Number.parseInt(text, 16) : undefined),
  format: (address) => address.toString(16),
})
const AT = { A: addressParam('at-a'), B: addressParam('at-b') }

function chosenLines(
  listing: ListedInstruction[],
  layer: number,
  lines: string,
): ListedInstruction[] {
  const chosen = listing.filter(
    ({ layers, stalls }) =>
      (layer === EVERY_LAYER || layers.includes(layer)) && (lines !== 'stalls' || stalls > 0),
  )
  return lines === 'dearest' ? chosen.sort((a, b) => b.cycles - a.cycles) : chosen
}

function Side({
  contender,
  layer,
  lines,
}: {
  contender: Contender
  layer: number
  lines: string
}): ReactElement {
  const [at, setAt] = useParam(AT[contender.letter])
  const { listing } = contender.analysis
  const shown = useMemo(() => chosenLines(listing, layer, lines), [listing, layer, lines])
  return <Listing contender={contender} lines={shown} at={at} onGo={setAt} />
}

export function Listings({ pair }: PairProps): ReactElement {
  const [wanted, setLayer] = useParam(LAYER)
  const [lines, setLines] = useParam(LINES)
  const count = Math.max(...pair.map(({ analysis }) => analysis.layers.length))
  const layer = wanted > count ? EVERY_LAYER : wanted
  const layers = [
    { value: EVERY_LAYER, label: 'Every layer' },
    ...Array.from({ length: count }, (_, at) => ({ value: at + 1, label: `Layer ${at + 1}` })),
    { value: 0, label: 'Outside the layers' },
  ]
  return (
    <Figure
      wide
      name="kernel-code"
      title="Every instruction that ran, with its cost"
      caption={`A line's figures cover every layer that it serves. ${conditionsOfPair(pair)}`}
      table={() => [
        [
          'side',
          'address',
          'function',
          'file',
          'line',
          'instruction',
          'runs',
          'cycles',
          'stalls',
          'layers',
          'conditions',
        ],
        ...pair.flatMap(({ letter, analysis, conditions }) =>
          chosenLines(analysis.listing, layer, lines).map((line) => [
            ...[
              letter,
              `0x${line.address.toString(16)}`,
              line.symbol,
              line.file,
              line.line,
              line.text,
            ],
            ...[line.visits, line.cycles, line.stalls, line.layers.join(' '), conditions],
          ]),
        ),
      ]}
    >
      <div className="kernels-bar kernels-unlabelled">
        <Select label="Layer" value={layer} options={layers} onChange={setLayer} />
        <Segmented label="Lines" value={lines} options={LINE_OPTIONS} onChange={setLines} />
        <Legend keys={CAUSE_KEYS} />
      </div>
      <div className="kernels-halves">
        {pair.map((contender) => (
          <Side
            key={contender.letter + contender.title + layer + lines}
            contender={contender}
            layer={layer}
            lines={lines}
          />
        ))}
      </div>
    </Figure>
  )
}
