import './exchange.css'
import { Globe, Lock } from 'lucide-react'
import { type ReactElement, useCallback, useMemo } from 'react'
import { conditionsOf } from '#host/peers/describe.ts'
import type { ViewProps } from '../../app/views.ts'
import { choiceParam, integerParam, useParam } from '../../state/params.ts'
import type { Table } from '../../ui/export.ts'
import { Figure } from '../../ui/Figure.tsx'
import { later } from '../../ui/later.tsx'
import { Stepper } from '../../ui/Stepper.tsx'
import { CloserLook } from './CloserLook.tsx'
import { Diagram } from './Diagram.tsx'
import { Mathematics } from './Mathematics.tsx'
import { NearlyEqual } from './NearlyEqual.tsx'
import { MOST_STEPS, POLYS, polysOf, sentenceFor, stepsOf } from './story.ts'

const Tampering = later(() => import('./tampering/Tampering.tsx'))

/** The default is the last step, however many the scheme has. */
const STEP = integerParam('step', MOST_STEPS, 1, MOST_STEPS)
const VALUE = choiceParam('value', POLYS)
const READING_MS = 3500

export default function ExchangeView({ snapshot }: ViewProps): ReactElement {
  const { run, scheme } = snapshot
  const [wantedStep, setStepNumber] = useParam(STEP)
  const [wanted, choose] = useParam(VALUE)
  const polys = useMemo(() => polysOf(snapshot), [snapshot])
  // A private run hides some values, but never b.
  const chosen = ([wanted, 'v_prime'] as const).find((name) => polys[name].values) ?? 'b'
  const steps = useMemo(() => stepsOf(scheme), [scheme])
  const stepNumber = Math.min(wantedStep, steps.length)
  const step = stepNumber - 1

  const goTo = useCallback(
    (next: number) => {
      setStepNumber(next + 1 < steps.length ? next + 1 : MOST_STEPS)
      const made = POLYS.find((name) => polys[name].step === steps[next])
      if (made) choose(made)
    },
    [polys, steps, setStepNumber, choose],
  )

  function table(): Table {
    const known = Object.values(polys).filter(({ values }) => values)
    const row = (i: number): number[] => [i, ...known.map(({ values }) => Number(values?.[i]))]
    const rows = Array.from({ length: scheme.n }, (_, i) => row(i))
    return [['index', ...known.map(({ symbol }) => symbol)], ...rows]
  }

  const conditions = new Set([run.alice, run.bob].filter(({ board }) => board).map(conditionsOf))
  return (
    <>
      <Figure
        wide
        name="exchange"
        isWithheld={!run.coins}
        title="One exchange, value by value"
        table={table}
        caption={
          <>
            <span className="legend secret">
              <Lock aria-hidden size={14} /> Secret
            </span>
            <span className="legend public">
              <Globe aria-hidden size={14} /> Public
            </span>
            Each tile shows the start of a value; choose one to see all of it.{' '}
            {[...conditions].join(' ')}
          </>
        }
      >
        <div className="narration">
          <Stepper
            noun="step"
            step={step}
            last={steps.length - 1}
            intervalMs={READING_MS}
            onChange={goTo}
          />
          <p aria-live="polite">
            <b>
              {stepNumber} of {steps.length}
            </b>{' '}
            {sentenceFor(steps[step], snapshot)}
          </p>
        </div>
        <Diagram snapshot={snapshot} polys={polys} step={step} chosen={chosen} onChoose={choose} />
      </Figure>
      {scheme.family !== '2016' && <Tampering snapshot={snapshot} />}
      <NearlyEqual snapshot={snapshot} />
      <CloserLook isPrivate={!run.coins} polys={polys} chosen={chosen} onChoose={choose} />
      <Mathematics scheme={scheme} />
    </>
  )
}
