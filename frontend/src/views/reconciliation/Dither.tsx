import { type ReactElement, useCallback } from 'react'
import { grouped } from '#host/peers/describe.ts'
import { type HintCount, type Outcome, rightGuesses } from '#host/reconciliation/bias.ts'
import type { Tiling } from '#host/reconciliation/cells.ts'
import type { Vector } from '#wasm/core/groups.ts'
import { choiceParam, useParam } from '../../state/params.ts'
import { Readout, Segmented } from '../../ui/controls.tsx'
import { Figure } from '../../ui/Figure.tsx'
import { useComputed } from '../../ui/hooks.ts'
import { More } from '../../ui/More.tsx'
import { ask } from './client.ts'
import { Clipped, closedPath, dotPath, moveTo, useBitColours, useBitFill } from './marks.tsx'
import { Panel, SIDE, Waiting } from './Stage.tsx'
import { percent } from './words.ts'

const MODULI = ['17', '7', '11', '29'] as const
const MODULUS = choiceParam('q', MODULI)
const DITHER = choiceParam('dither', ['0', '1', 'random'])
const DITHER_NAMES = { 0: 'Never', 1: 'Always', random: 'On a coin toss' }

const tilingOfSquare = () => ask('tiling', 2, 0.1)

interface GridProps {
  q: number
  outcomes: readonly Outcome[]
  tiling: Tiling
}

function Grid({ q, outcomes, tiling }: GridProps): ReactElement {
  const [colours, fillOf] = [useBitColours(), useBitFill()]
  const pad = 0.4 / q
  const scale = SIDE / (1 + 0.3 / q)
  const place = ([x, y]: Vector): Vector => [(x + pad) * scale, SIDE - (y + pad) * scale]
  const radius = Math.min(8, (0.24 * scale) / q)
  const dots = (bit: number): string =>
    outcomes
      .filter((outcome) => outcome.bit === bit)
      .map(({ v, dither }) => dotPath('bob', place(v.map((x) => (x + dither / 2) / q)), radius))
      .join('')
  return (
    <Clipped side={SIDE}>
      {tiling.subCells.map(({ centre, corners, bit }) => (
        <path
          key={`${centre}`}
          d={closedPath(corners.map(place))}
          className="sub-wall"
          {...fillOf(bit)}
        />
      ))}
      <path d={dots(1)} fill={colours[1]} />
      <path d={dots(0)} fill="var(--surface)" stroke="var(--ink)" strokeWidth={1.2} />
    </Clipped>
  )
}

/** For each hint, its zeros to the left and its ones to the right. */
function Balance({ counts }: { counts: readonly HintCount[] }): ReactElement {
  const colours = useBitColours()
  const row = (SIDE - 20) / counts.length
  const unit = 112 / Math.max(...counts.flatMap(({ zeros, ones }) => [zeros, ones]))
  return (
    <g transform={moveTo([SIDE / 2, 0])}>
      <g fontWeight={600} transform={moveTo([0, 12])}>
        <text x={-80}>○ give 0</text>
        <text fill="var(--public)">hint</text>
        <text x={80}>● give 1</text>
      </g>
      {counts.map(({ hint, zeros, ones }, i) => (
        <g key={`${hint}`} transform={moveTo([0, 20 + (i + 0.5) * row])}>
          <text dy="0.35em" fill="var(--public)" fontWeight={550}>
            {hint.join(',')}
          </text>
          {[zeros, ones].map((count, bit) => {
            const [side, even] = [bit ? 1 : -1, Math.min(zeros, ones)]
            const bar = (from: number, to: number): string =>
              `M${side * (22 + from * unit)} -8H${side * (22 + to * unit)}v16H${side * (22 + from * unit)}z`
            return (
              <g key={side}>
                <path d={bar(0, even)} fill={colours[bit]} fillOpacity={0.55} />
                <path d={bar(even, count)} fill="var(--eve)" />
                <text
                  x={side * (28 + count * unit)}
                  dy="0.35em"
                  textAnchor={bit ? 'start' : 'end'}
                  fill={count > even ? 'var(--eve)' : 'var(--muted)'}
                  fontWeight={count > even ? 750 : 400}
                >
                  {count}
                </text>
              </g>
            )
          })}
        </g>
      ))}
    </g>
  )
}

export function Dither(): ReactElement {
  const [modulus, setModulus] = useParam(MODULUS)
  const [dither, setDither] = useParam(DITHER)
  const tiling = useComputed(tilingOfSquare)
  const bias = useComputed(
    useCallback(
      () => ask('bias', Number(modulus), dither === 'random' ? [0, 1] : [Number(dither)]),
      [modulus, dither],
    ),
  )
  if (!tiling || !bias) return <Waiting />

  const { q, outcomes, counts } = bias
  const ones = outcomes.filter(({ bit }) => bit).length
  const right = rightGuesses(counts)
  const isFair = 2 * right === outcomes.length
  return (
    <>
      <Figure
        wide
        name="dither"
        title="An odd number of points cannot split evenly, so Bob tosses a coin"
        caption={
          <>
            Bob's point is equally likely to be any dot. Where a hint's two sub-cells hold unequal
            numbers of dots, Eve guesses the fuller one. The dither is a secret coin toss that
            shifts Bob's point by (½, ½) before he chooses the hint.
          </>
        }
        table={() => [
          ['q', 'v0', 'v1', 'dither', 'hint 0', 'hint 1', 'bit'],
          ...outcomes.map((each) => [q, ...each.v, each.dither, ...each.hint, each.bit]),
        ]}
        controls={
          <>
            <Segmented
              label="Bob shifts his point"
              value={dither}
              options={(['0', '1', 'random'] as const).map((value) => ({
                value,
                label: DITHER_NAMES[value],
              }))}
              onChange={setDither}
            />
            <Segmented
              label="A small modulus, q"
              value={modulus}
              options={MODULI.toSorted((a, b) => +a - +b).map((value) => ({ value, label: value }))}
              onChange={setModulus}
            />
            <Readout label="Eve's right guesses">
              {grouped(right)} of {grouped(outcomes.length)}
            </Readout>
            <p className="origin">
              {dither === 'random'
                ? 'This is what the real schemes do. Each dot now has a twin with the same hint and the other bit.'
                : 'Now let a coin toss decide, and watch every row balance.'}
            </p>
          </>
        }
      >
        <div className="side-by-side">
          <Panel
            title={`Every point mod ${q}`}
            subtitle={
              outcomes.length > q * q
                ? `${q} × ${q} points, each shifted and not`
                : `${q} × ${q} = ${q * q} points, over the same sub-cells`
            }
            label="Every point of the small square, filled if it gives 1"
            footing={`○ ${grouped(outcomes.length - ones)} give 0, ● ${grouped(ones)} give 1`}
          >
            <Grid q={q} outcomes={outcomes} tiling={tiling} />
          </Panel>
          <Panel
            title="The same points, by the hint that Eve hears"
            subtitle={isFair ? 'Every row balances exactly' : 'Any excess is her advantage'}
            label="For each hint, how many points give each bit"
            footing={
              <tspan fill={isFair ? 'var(--good)' : 'var(--eve)'}>
                Eve guesses {isFair && 'exactly '}
                {percent(right / outcomes.length)} of bits
              </tspan>
            }
          >
            <Balance counts={counts} />
          </Panel>
        </div>
      </Figure>
      <More title="The mathematics">
        <p>
          Adding (q/2, q/2) to a point keeps its hint and flips its bit. As q is odd, that is not a
          step between whole points, but it is one between a whole point and a shifted one. So the
          2q² equally likely cases pair off, each pair with one hint and both bits. The bias without
          the dither shrinks as q grows; with it, there is none at any q.
        </p>
      </More>
    </>
  )
}
