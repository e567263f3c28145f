import { type ReactElement, useCallback, useMemo } from 'react'
import { indicesTo } from '#host/ntt/network.ts'
import { grouped, plural } from '#host/peers/describe.ts'
import { type Butterfly, WORD_LIMIT } from '#wasm/core/transforms.ts'
import type { ViewProps } from '../../../app/views.ts'
import { choiceParam, type Param, useParam } from '../../../state/params.ts'
import { Readout, Segmented } from '../../../ui/controls.tsx'
import type { Table } from '../../../ui/export.ts'
import { Figure } from '../../../ui/Figure.tsx'
import { Formula, More } from '../../../ui/More.tsx'
import { BUTTERFLY_OPTIONS } from '../network/ButterflyCard.tsx'
import { Computed, type Lab } from '../parts/Computed.tsx'
import { Sentence } from '../parts/Sentence.tsx'
import { usePictureHeight } from '../parts/size.ts'
import type { Growth } from '../worker.ts'
import { GrowthDrawing } from './GrowthDrawing.tsx'
import { TransformControl, useRunTransform } from './transform.tsx'

const POLICIES = [
  { value: 'eager', label: 'Eager' },
  { value: 'lazy', label: 'Lazy' },
  { value: 'skip', label: 'Skip one' },
] as const

const KIND = choiceParam('butterflies', ['gentleman-sande', 'cooley-tukey'])

/** A policy, or a digit for each layer: 1 if it reduces its sums. */
const SCHEDULE: Param<string> = {
  name: 'reduce',
  initial: 'lazy',
  expects: 'eager, lazy, skip, or up to ten digits 0 and 1',
  parse: (text) => (/^(eager|lazy|skip|[01]{1,10})$/.test(text) ? text : undefined),
  format: String,
}

/** The most layers from one reduction to the next that fit 16 bits, at q = 12289. */
const LAZY_PERIOD: Record<Butterfly, number> = { 'gentleman-sande': 2, 'cooley-tukey': 4 }
const SKIPPED_LAYER = 4

function reductionsOf(schedule: string, butterfly: Butterfly, count: number): boolean[] {
  return indicesTo(count).map((index) => {
    const layer = index + 1
    if (schedule === 'skip' && layer === SKIPPED_LAYER) return false
    if (schedule === 'skip' || schedule === 'lazy') {
      return layer % LAZY_PERIOD[butterfly] === 0 || layer === count
    }
    return schedule[index] !== '0'
  })
}

const overflowsIn = (formed: Uint32Array): number[] =>
  [...formed.keys()].filter((index) => formed[index] > WORD_LIMIT)

function sentenceFor({ layers, ring, butterfly }: Growth): string {
  const first = layers.findIndex(({ wrong }) => wrong > 0)
  if (first >= 0) {
    const count = overflowsIn(layers[first].formed).length
    const { wrong } = layers[layers.length - 1]
    return `Layer ${first + 1} pushes ${plural(count, 'sum')} past 16 bits. By the end, ${grouped(wrong)} of ${grouped(ring.n)} results are wrong.`
  }
  const risky = layers.findIndex(({ bound }) => bound > WORD_LIMIT)
  if (risky >= 0) {
    return `This input got through, but the bound of layer ${risky + 1} is past 16 bits. A test could pass, and the code be wrong.`
  }
  if (layers.every(({ reduces }) => reduces)) {
    return 'Reducing every sum keeps far below the limit. That room is wasted work.'
  }
  const growth = butterfly === 'cooley-tukey' ? 'grow by q in each layer' : 'double in each layer'
  return `Unreduced sums can ${growth}. These are reduced in time, whatever the input.`
}

const tableOf = ({ layers }: Growth): Table => [
  ['layer', 'reduces', 'bound', 'wrong entries', 'place', 'formed'],
  ...layers.flatMap(({ formed, reduces, bound, wrong }, index) =>
    Array.from(formed, (value, place) => [index + 1, Number(reduces), bound, wrong, place, value]),
  ),
]

export function Overflow({ snapshot }: ViewProps): ReactElement {
  const { scheme } = snapshot
  const transform = useRunTransform(snapshot)
  const [butterfly, setButterfly] = useParam(KIND)
  const [schedule, setSchedule] = useParam(SCHEDULE)
  const height = usePictureHeight()
  const reduces = useMemo(
    () => reductionsOf(schedule, butterfly, Math.log2(scheme.n)),
    [schedule, butterfly, scheme],
  )
  const job = useCallback(
    (lab: Lab) => lab.growth(scheme, transform, butterfly, reduces),
    [scheme, transform, butterfly, reduces],
  )
  const toggle = (layer: number): void =>
    setSchedule(reduces.with(layer, !reduces[layer]).map(Number).join(''))

  function figure(growth: Growth): ReactElement {
    const { layers } = growth
    const bound = Math.max(...layers.map((layer) => layer.bound))
    const largest = Math.max(...layers.map(({ formed }) => Math.max(...formed)))
    const first = layers.findIndex(({ wrong }) => wrong > 0)
    const judged = (value: number): ReactElement => (
      <span className={value > WORD_LIMIT ? 'ntt-bad' : 'ntt-good'}>
        {grouped(value)}, {value > WORD_LIMIT ? 'too large' : 'fits'}
      </span>
    )
    return (
      <>
        <Figure
          wide
          name="ntt-growth"
          isWithheld={!snapshot.run.coins}
          title="How seldom can we reduce mod q?"
          table={() => tableOf(growth)}
          caption="Each dot is a number that a layer forms, before any reduction, placed as in memory. The grey bar is the bound for any input. Switch any layer to reduce or skip."
          controls={
            <>
              <div className="ntt-whole">
                <Segmented<string>
                  label="Reduction"
                  value={schedule}
                  options={POLICIES}
                  onChange={setSchedule}
                />
              </div>
              <div className="ntt-whole">
                <Segmented<Butterfly>
                  label="Butterfly"
                  value={butterfly}
                  options={BUTTERFLY_OPTIONS}
                  onChange={setButterfly}
                />
              </div>
              <TransformControl snapshot={snapshot} />
              <Readout label="Layers that reduce">
                {layers.filter((layer) => layer.reduces).length} of {layers.length}
              </Readout>
              <Readout label="Bound for any input">{judged(bound)}</Readout>
              <Readout label="Largest for this input">{judged(largest)}</Readout>
              {first >= 0 && (
                <Readout label="First overflow">
                  layer {first + 1}, place {overflowsIn(layers[first].formed)[0]}
                </Readout>
              )}
            </>
          }
        >
          <Sentence>{sentenceFor(growth)}</Sentence>
          <GrowthDrawing growth={growth} height={height} onToggle={toggle} />
        </Figure>
        <More title="The mathematics">
          <p>
            Numbers are unsigned 16-bit words, and every product is reduced to below q. If a layer
            reads numbers up to B, then Gentleman-Sande forms
          </p>
          <Formula>{'a + b \\le 2B'}</Formula>
          <p>and Cooley-Tukey, which adds q to keep its difference positive, forms</p>
          <Formula>{'a + q - (wb \\bmod q) \\le B + q'}</Formula>
          <p>
            A word holds 5.33q, so one must reduce every second layer and the other every fourth. A
            sum that overflows loses 65,536, which is no multiple of q, and each later layer passes
            the error to two entries. Equal errors cancel in a difference, so the count can also
            fall.
          </p>
        </More>
      </>
    )
  }

  return <Computed job={job}>{figure}</Computed>
}
