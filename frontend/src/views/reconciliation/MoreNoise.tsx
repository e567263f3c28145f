import { type ReactElement, useCallback, useMemo } from 'react'
import { hex } from '#host/bytes.ts'
import { grouped } from '#host/peers/describe.ts'
import { coinsFromSeed } from '#host/runs/coins.ts'
import type { ViewProps } from '../../app/views.ts'
import { choiceParam, integerParam, useParam } from '../../state/params.ts'
import { Readout, Segmented, Slider } from '../../ui/controls.tsx'
import type { Table } from '../../ui/export.ts'
import { Figure } from '../../ui/Figure.tsx'
import { useComputed } from '../../ui/hooks.ts'
import { Formula, More } from '../../ui/More.tsx'
import { percent } from '../../ui/numbers.ts'
import { ask } from './client.ts'
import { FailureCurve, K_RANGE } from './FailureCurve.tsx'
import { Margins } from './Margins.tsx'
import { Waiting } from './Stage.tsx'
import { useTrials } from './useTrials.ts'
import { chance } from './words.ts'

const NOISE = integerParam('k', K_RANGE[0], ...K_RANGE)
const GOALS = ['400', '4000', '40000'] as const
const GOAL = choiceParam('trials', GOALS)
/** The levels that are always tried: where failures become common enough to count. */
const LADDER = [48, 56, 64, 72, 80, 96]

export function MoreNoise({ snapshot: { run, scheme, trace } }: ViewProps): ReactElement {
  const [wanted, setK] = useParam(NOISE)
  const [goal, setGoal] = useParam(GOAL)
  const k = Math.max(wanted, scheme.k)
  const { seed } = trace.bytes // that of a, which is public
  const levels = useMemo(() => [...new Set([k, ...LADDER])], [k])
  const groups = useComputed(
    useCallback(
      () => ask('replay', { ...scheme, k }, run.coins ?? coinsFromSeed(scheme, hex(seed))),
      [scheme, k, run, seed],
    ),
  )
  const estimates = useComputed(
    useCallback(() => {
      const all = Array.from({ length: K_RANGE[1] - scheme.k + 1 }, (_, i) => scheme.k + i)
      return ask('estimates', scheme, all)
    }, [scheme]),
  )
  const { tallies, progress } = useTrials(scheme, seed, levels, Number(goal))
  if (!groups) return <Waiting />

  const observed = [...tallies].filter(([level]) => levels.includes(level))
  const here = tallies.get(k)
  const table = (): Table => [
    ['k', 'log2 upper estimate', 'exchanges', 'failed', 'wrong bits', '95% low', '95% high'],
    ...[...(estimates ?? [])].map(([level, estimate]) => {
      const seen = levels.includes(level) ? tallies.get(level) : undefined
      const counts = [seen?.trials, seen?.failures, seen?.wrongBits, seen?.low, seen?.high]
      return [level, estimate, ...counts.map((count) => count ?? null)]
    }),
  ]
  return (
    <>
      <Figure
        wide
        name="noise"
        title="Turn the noise up until the keys disagree"
        caption={
          <>
            More noise is harder to attack, but it spreads Alice's points towards the threshold, and
            one wrong bit spoils the key. The real rate is far too small to observe, so it is
            estimated. The axis is squeezed towards the bottom to hold both.
          </>
        }
        table={table}
        controls={
          <>
            <Slider
              label="Noise"
              shown={`k = ${k}${k === scheme.k ? ' (real)' : ''}`}
              value={k}
              min={scheme.k}
              max={K_RANGE[1]}
              onChange={setK}
            />
            <Readout label="Exchanges that failed">
              {here ? `${grouped(here.failures)} of ${grouped(here.trials)}` : '…'}
            </Readout>
            <Readout label="Failure rate, 95% interval">
              {here ? `${percent(here.low)} to ${percent(here.high)}` : '…'}
            </Readout>
            <Readout label="Upper estimate">
              {estimates ? chance(estimates.get(k) ?? 0) : '…'}
            </Readout>
            <Segmented
              label="Exchanges at each mark"
              value={goal}
              options={GOALS.map((value) => ({ value, label: grouped(Number(value)) }))}
              onChange={setGoal}
            />
            <progress aria-label="Exchanges run" aria-busy={progress < 1} value={progress} />
          </>
        }
      >
        <div className="side-by-side">
          <Margins
            title={`${run.coins ? "This run's coins" : 'An exchange'} at k = ${k}`}
            groups={groups}
            method="helped"
          />
          {estimates ? (
            <FailureCurve
              estimates={estimates}
              observed={observed}
              chosen={k}
              name={scheme.name}
              goal={Number(goal)}
            />
          ) : (
            <div aria-busy />
          )}
        </div>
      </Figure>
      <More title="The mathematics">
        <p>
          Each noise coefficient is k coin tosses less another k. The two sides differ by e·s′ −
          e′·s + e″, and a bit fails only if the errors of its D coefficients, with the rounding,
          add up to Dq/4. With Z for their plain sum, there are 256 bits and 2<sup>D</sup> patterns
          of signs:
        </p>
        <Formula>
          {
            '\\Pr[\\text{keys differ}] \\lesssim 256 \\cdot 2^D \\cdot \\Pr\\left[Z \\ge \\frac{Dq}{4}\\right]'
          }
        </Formula>
        <p>
          The tail of Z comes from the saddlepoint method. This is an upper estimate, not a proof:
          it takes the rounding to be independent, and it counts an exchange once for each wrong
          bit, which is why it reaches 100% before the trials do. The intervals are Clopper and
          Pearson's.
        </p>
      </More>
    </>
  )
}
