import { type ReactElement, useCallback } from 'react'
import { grouped } from '#host/peers/describe.ts'
import { rightGuesses } from '#host/reconciliation/bias.ts'
import { choiceParam, useParam } from '../../state/params.ts'
import { Readout, Segmented } from '../../ui/controls.tsx'
import { Figure } from '../../ui/Figure.tsx'
import { useComputed } from '../../ui/hooks.ts'
import { More } from '../../ui/More.tsx'
import { percent } from '../../ui/numbers.ts'
import { Balance, Grid } from './Counts.tsx'
import { ask } from './client.ts'
import { Panel, Waiting } from './Stage.tsx'

const MODULI = ['17', '7', '11', '29'] as const
const MODULUS = choiceParam('q', MODULI)
const DITHER = choiceParam('dither', ['0', '1', 'random'])
const DITHER_NAMES = { 0: 'Never', 1: 'Always', random: 'Coin toss' }

const tilingOfSquare = () => ask('tiling', 2, 0.1)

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
            <Grid q={q} outcomes={outcomes} counts={counts} tiling={tiling} />
          </Panel>
          <Panel
            title="The same points, by the hint that Eve hears"
            subtitle={
              isFair
                ? 'Every row balances exactly'
                : 'The hint outlined in purple has a point too many'
            }
            label="For each hint, how many points give each bit"
            footing={
              <tspan fill={isFair ? 'var(--good)' : 'var(--eve)'}>
                Eve guesses {isFair && 'exactly '}
                {percent(right / outcomes.length, 1)} of bits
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
