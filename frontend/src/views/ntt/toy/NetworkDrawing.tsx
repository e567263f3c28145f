import type { ReactElement, ReactNode } from 'react'
import {
  type End,
  indicesTo,
  inputEnd,
  type Network,
  outputEnd,
  type Pair,
  pairsOf,
  spreadsOf,
} from '#host/ntt/network.ts'
import type { Stage } from '#wasm/core/transforms.ts'
import { Drawing } from '../../../ui/Drawing.tsx'
import type { Table } from '../../../ui/export.ts'
import { Cell, digitsOf, type Slots, slots, type Tone } from '../parts/Cells.tsx'
import { Label } from '../parts/Notation.tsx'
import { choosable, cursor } from '../parts/pointing.ts'
import { widthOf } from '../parts/size.ts'

export const HEADING = 26
const LEAST_PITCH = 21
const TONES: Record<End, Tone> = { coefficients: 'coefficient', values: 'value' }

/** Drawings of this height share their rows. */
export const heightFor = (n: number, wanted: number): number =>
  Math.max(wanted, HEADING + n * LEAST_PITCH)
export const rowsOf = (n: number, height: number): Slots => slots(HEADING, height, n)

export interface Placed extends Pair {
  /** The index of its stage. */
  readonly at: number
}

/** In running order. A chosen butterfly is an index into these. */
export const butterfliesOf = ({ stages }: Network): Placed[] =>
  stages.flatMap((stage, at) => pairsOf(stage).map((pair) => ({ ...pair, at })))

/** The input, "layer 1", "twist" and so on. */
export function stageTitles({ stages, plan, ring }: Network): string[] {
  let layer = 0
  const titles = {
    input: 'input',
    twist: plan.isInverse ? 'untwist' : 'twist',
    divide: `÷ ${ring.n}`,
  }
  return stages.map(({ kind }) =>
    kind === 'cooley-tukey' || kind === 'gentleman-sande' ? `layer ${++layer}` : titles[kind],
  )
}

export function networkTable(network: Network): Table {
  const { stages, indices, plan } = network
  const titles = stageTitles(network)
  const ends = { coefficients: 'power of X', values: 'value index' }
  return [
    [
      ends[inputEnd(plan)],
      'input',
      ...titles.slice(1).flatMap((title) => [`${title} factor`, title]),
      ends[outputEnd(plan)],
    ],
    ...indicesTo(network.ring.n).map((row) => [
      indices[inputEnd(plan)][row],
      stages[0].values[row],
      ...stages.slice(1).flatMap(({ factors, values }) => [factors[row] || null, values[row]]),
      indices[outputEnd(plan)][row],
    ]),
  ]
}

interface Choice {
  readonly value: number
  /** Whether the picture marks it. */
  readonly isShown: boolean
  onChange(value: number): void
}

interface Props {
  label: string
  network: Network
  height: number
  zoom: number
  /** The last stage whose values are known. */
  reached?: number
  butterfly?: Choice
  /** A row of the input, whose influence the picture follows. */
  input?: Choice
  /** Names a row at one end, in place of f_j and f(r). */
  nameOf?(end: End, row: number): string
  /** Shades the blocks of rows that the layers have separated. */
  showsBlocks?: boolean
}

interface Layout {
  readonly rows: Slots
  readonly xs: readonly number[]
  readonly size: number
  readonly node: { width: number; height: number; digits: number; size: number }
  /** A twiddle's box, whose width is 0 where there is no room for one. */
  readonly badge: Layout['node']
}

function layOut(network: Network, width: number, props: Props): Layout {
  const { stages, ring, plan } = network
  const rows = rowsOf(ring.n, props.height)
  const digits = digitsOf(ring.q)
  const isNarrow = width / stages.length < 85
  const size = Math.min((isNarrow ? 13 : 17) * props.zoom, rows.pitch * 0.6)
  const nodeWidth = widthOf(digits, size) + size * (isNarrow ? 0.5 : 0.9)
  const room = (end: End): number =>
    widthOf(end === 'coefficients' ? 2 : props.nameOf ? digits + 4 : digits + 2.6, size * 0.9) + 8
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

const Badge = (props: { layout: Layout; x: number; y: number; factor: number }): ReactNode =>
  props.layout.badge.width > 0 && (
    <Cell {...props.layout.badge} x={props.x} y={props.y} tone="factor">
      {`×${props.factor}`}
    </Cell>
  )

interface WiresProps {
  layout: Layout
  pair: Placed
  kind: Stage['kind']
  /** Whether the wires from the upper and from the lower input stand out. */
  lit: readonly [boolean, boolean]
}

function Wires({ layout, pair, kind, lit }: WiresProps): ReactElement {
  const { rows, xs, node, badge } = layout
  const [top, bottom] = [rows.middle(pair.top), rows.middle(pair.bottom)]
  const [start, end] = [xs[pair.at - 1] + node.width / 2, xs[pair.at] - node.width / 2]
  const room = badge.width && badge.width + Math.min(10, (end - start) / 14)
  const multipliesFirst = kind === 'cooley-tukey'
  const [fork, join] = multipliesFirst ? [start + room, end] : [start, end - room]
  const wire = (isLit: boolean): string => (isLit ? 'wire lit' : 'wire')
  const cross = `M${fork} ${top}L${join} ${bottom}M${fork} ${bottom}L${join} ${top}`
  return (
    <>
      <path className="reach" d={cross} />
      <path
        className={wire(lit[0])}
        d={`M${start} ${top}H${end}M${fork} ${top}L${join} ${bottom}H${end}`}
      />
      <path className={wire(lit[1])} d={`M${start} ${bottom}H${fork}L${join} ${top}`} />
      <path className={`${wire(lit[1])} subtracts`} d={`M${fork} ${bottom}H${join}`} />
      <Badge
        layout={layout}
        x={multipliesFirst ? fork - badge.width / 2 : join + badge.width / 2}
        y={bottom}
        factor={pair.twiddle}
      />
    </>
  )
}

/** Every stage of a transform, from left to right, with its values. */
export function NetworkDrawing(props: Props): ReactElement {
  const { label, network, height, butterfly, input, showsBlocks } = props
  const { stages, ring, plan, indices, powers } = network
  const last = stages.length - 1
  const reached = props.reached ?? last
  const everyRow = indicesTo(ring.n)
  const butterflies = butterfliesOf(network)
  const chosen = butterfly?.isShown ? butterflies[butterfly.value] : undefined
  const spreads = spreadsOf(stages)
  const titles = stageTitles(network)

  const isReachedByInput = (at: number, row: number): boolean =>
    input?.isShown === true && ((row ^ input.value) & ~spreads[at]) === 0
  const isMarked = (at: number, row: number): boolean =>
    (at <= reached && isReachedByInput(at, row)) ||
    ((at === chosen?.at || at + 1 === chosen?.at) && (row === chosen.top || row === chosen.bottom))
  /** The later half of the roots are the negatives of the earlier half. */
  const rootAt = (index: number): string =>
    `${2 * index < ring.n ? '' : '−'}${powers[(2 * index + 1) % ring.n]}`
  const nameOf = (end: End, row: number): string =>
    props.nameOf?.(end, row) ??
    (end === 'values' ? `f(${rootAt(indices[end][row])})` : `f_${indices[end][row]}`)

  function draw(width: number): ReactElement {
    const layout = layOut(network, width, props)
    const { rows, xs, size, node } = layout
    const toneAt = (at: number): Tone => {
      if (at === 0) return TONES[inputEnd(plan)]
      return at === last && at <= reached ? TONES[outputEnd(plan)] : 'plain'
    }
    const cell = (at: number, row: number): ReactElement => (
      <Cell
        key={row}
        {...node}
        x={xs[at]}
        y={rows.middle(row)}
        tone={toneAt(at)}
        isChosen={isMarked(at, row)}
      >
        {at <= reached ? stages[at].values[row] : undefined}
      </Cell>
    )
    const name = (end: End, row: number, side: -1 | 1): ReactElement => (
      <Label
        key={row}
        x={xs[side < 0 ? 0 : last] + side * (node.width / 2 + 7)}
        y={rows.middle(row)}
        size={size * 0.9}
        textAnchor={side < 0 ? 'end' : 'start'}
      >
        {nameOf(end, row)}
      </Label>
    )
    const blocks = (at: number): ReactElement[] => {
      const count = stages[at].span || ring.n
      return indicesTo(ring.n / count).map((block) => (
        <rect
          key={block}
          x={xs[at] - node.width / 2 - 5}
          y={HEADING + block * count * rows.pitch + 1.5}
          width={node.width + 10}
          height={count * rows.pitch - 3}
          rx={8}
          fill="var(--grid)"
        />
      ))
    }
    const entrywise = (at: number): ReactElement[] =>
      everyRow.map((row) => (
        <g key={row}>
          <path className="wire" d={`M${xs[at - 1]} ${rows.middle(row)}H${xs[at]}`} />
          <Badge
            layout={layout}
            x={(xs[at - 1] + xs[at]) / 2}
            y={rows.middle(row)}
            factor={stages[at].factors[row]}
          />
        </g>
      ))
    const butterflyCursor =
      butterfly &&
      cursor({
        label: `Butterfly of ${label}`,
        text: describe(butterflies[butterfly.value], titles),
        count: butterflies.length,
        steps: [ring.n / 2, 1],
        ...butterfly,
      })
    const inputCursor =
      input &&
      cursor({ label: 'Input to follow', text: `row ${input.value}`, count: ring.n, ...input })

    return (
      <>
        {[...stages.entries()].slice(1).map(([at, { span }]) => (
          <g key={at}>
            <Label
              className="muted"
              x={(xs[at - 1] + xs[at]) / 2}
              y={9}
              size={Math.min(14 * props.zoom, (xs[at] - xs[at - 1]) / 4)}
              fontWeight={550}
            >
              {titles[at]}
            </Label>
            {span === 0 && entrywise(at)}
          </g>
        ))}
        {showsBlocks &&
          indicesTo(Math.min(reached + 1, last)).map((at) => <g key={at}>{blocks(at)}</g>)}
        <g {...butterflyCursor}>
          {[...butterflies.entries()].map(([index, pair]) => {
            const isLit = (row: number): boolean =>
              pair === chosen || (pair.at <= reached && isReachedByInput(pair.at - 1, row))
            return (
              <g
                key={index}
                className={pair.at > reached ? 'faded' : undefined}
                {...(butterfly && choosable(index, butterfly.onChange))}
              >
                <Wires
                  layout={layout}
                  pair={pair}
                  kind={plan.butterfly}
                  lit={[isLit(pair.top), isLit(pair.bottom)]}
                />
              </g>
            )
          })}
        </g>
        <g {...inputCursor} data-cells="input">
          {everyRow.map((row) => (
            <g key={row} {...(input && choosable(row, input.onChange))}>
              {cell(0, row)}
            </g>
          ))}
        </g>
        {[...titles.entries()].slice(1).map(([at, title]) => (
          <g key={at} data-cells={title} pointerEvents="none">
            {everyRow.map((row) => cell(at, row))}
          </g>
        ))}
        <g>{everyRow.map((row) => name(inputEnd(plan), row, -1))}</g>
        <g className={reached < last ? 'faded' : undefined}>
          {everyRow.map((row) => name(outputEnd(plan), row, 1))}
        </g>
      </>
    )
  }

  return (
    <Drawing label={label} height={height} interactive={Boolean(butterfly ?? input)}>
      {draw}
    </Drawing>
  )
}

const describe = ({ at, top, bottom, twiddle }: Placed, titles: readonly string[]): string =>
  `${titles[at]}, rows ${top} and ${bottom}, twiddle ${twiddle}`
