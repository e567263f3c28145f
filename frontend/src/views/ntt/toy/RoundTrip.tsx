import { type ReactElement, useCallback } from 'react'
import type { Network } from '#host/ntt/network.ts'
import type { Butterfly } from '#wasm/core/transforms.ts'
import { choiceParam, useParam } from '../../../state/params.ts'
import { Segmented } from '../../../ui/controls.tsx'
import type { Table } from '../../../ui/export.ts'
import { Figure } from '../../../ui/Figure.tsx'
import { Formula, More } from '../../../ui/More.tsx'
import { BUTTERFLY_OPTIONS, RULES, workingOf } from '../network/ButterflyCard.tsx'
import { heightFor } from '../network/layout.ts'
import { NetworkDrawing } from '../network/NetworkDrawing.tsx'
import { butterfliesOf, networkTable } from '../network/stages.ts'
import { Computed, type Lab } from '../parts/Computed.tsx'
import { Sentence } from '../parts/Sentence.tsx'
import { usePictureHeight, zoomAt } from '../parts/size.ts'
import { BUTTERFLY } from './Butterflies.tsx'
import { SizeControl, useToyPoly } from './toy.tsx'

const THERE = choiceParam('forward', ['cooley-tukey', 'gentleman-sande'])
const BACK = choiceParam('inverse', ['gentleman-sande', 'cooley-tukey'])
/** What the row of controls above each network takes. */
const CONTROLS_HEIGHT = 56

function sentenceFor([there, back]: Network[]): string {
  const { n } = there.ring
  if (there.plan.butterfly !== back.plan.butterfly) {
    return there.plan.butterfly === 'cooley-tukey'
      ? `Each butterfly on the right undoes its mirror image, but doubles the numbers. Dividing by ${n} brings f back.`
      : 'Swapped, they mirror each other too, but each needs one more pass: the twist, and its undoing.'
  }
  return there.plan.butterfly === 'cooley-tukey'
    ? 'Cooley-Tukey can run backwards too, but then it needs one more pass, to undo the twist.'
    : 'Gentleman-Sande can run forwards too, after a pass called the twist. The reference code of NewHope does so.'
}

function tableOf(networks: Network[]): Table {
  const [there, back] = networks.map(networkTable)
  const prefixed = (prefix: string, [header]: Table) => header.map((name) => `${prefix} ${name}`)
  return [
    [...prefixed('forward', there), ...prefixed('inverse', back)],
    ...there.slice(1).map((row, index) => [...row, ...back[index + 1]]),
  ]
}

export function RoundTrip(): ReactElement {
  const { ring, poly } = useToyPoly('f')
  const [there, setThere] = useParam(THERE)
  const [back, setBack] = useParam(BACK)
  const job = useCallback(
    (lab: Lab) => lab.roundTrip(ring, poly, there, back),
    [ring, poly, there, back],
  )
  return (
    <Computed job={job}>
      {(networks) => (
        <>
          <Figure
            wide
            name="ntt-round-trip"
            title="Two kinds of butterfly, and the way back"
            table={() => tableOf(networks)}
            caption="Cooley-Tukey multiplies before it adds; Gentleman-Sande, after. Choose any butterfly to see it beside its counterpart in the other direction."
          >
            <Sentence lead={<SizeControl />}>{sentenceFor(networks)}</Sentence>
            <div className="ntt-pair">
              <Direction network={networks[0]} kind={there} onKind={setThere} />
              <Direction network={networks[1]} kind={back} onKind={setBack} />
            </div>
          </Figure>
          <More title="The mathematics">
            <p>From the sum and the difference of two results, the inputs come back doubled:</p>
            <Formula>{'(a + wb) + (a - wb) = 2a'}</Formula>
            <Formula>{'\\big((a + wb) - (a - wb)\\big)\\,w^{-1} = 2b'}</Formula>
            <p>
              That is a Gentleman-Sande butterfly with the inverse twiddle. The factors of 2 from
              all the layers make n, and one last pass removes them:
            </p>
            <Formula>{'f_j = n^{-1} \\sum_{i} f(\\gamma^{2i+1})\\,\\gamma^{-(2i+1)j}'}</Formula>
            <p>Fast code folds that pass into the untwist, or into the last layer.</p>
          </More>
        </>
      )}
    </Computed>
  )
}

interface DirectionProps {
  network: Network
  kind: Butterfly
  onKind(kind: Butterfly): void
}

function Direction({ network, kind, onKind }: DirectionProps): ReactElement {
  const { ring, plan } = network
  const [param, setParam] = useParam(BUTTERFLY)
  const wanted = usePictureHeight()
  const butterflies = butterfliesOf(network)
  const perLayer = ring.n / 2
  /** The link counts butterflies forwards, and the inverse meets their layers in reverse. */
  const mirrored = (index: number): number =>
    plan.isInverse ? butterflies.length - perLayer - index + 2 * (index % perLayer) : index
  const chosen = mirrored(param % butterflies.length)
  const title = plan.isInverse ? 'Inverse' : 'Forward'
  const working = workingOf(network, butterflies[chosen])
  return (
    <div data-direction={title}>
      <div className="ntt-direction">
        <Segmented label={title} value={kind} options={BUTTERFLY_OPTIONS} onChange={onKind} />
        <dl>
          {RULES[plan.butterfly].map((rule, index) => (
            <div key={rule}>
              <dt>{rule}</dt>
              <dd data-working>{working[index]}</dd>
            </div>
          ))}
        </dl>
      </div>
      <NetworkDrawing
        label={`the ${title.toLowerCase()} transform`}
        network={network}
        height={heightFor(ring.n, wanted - CONTROLS_HEIGHT - 24)}
        zoom={zoomAt(wanted)}
        butterfly={{ value: chosen, isShown: true, onChange: (at) => setParam(mirrored(at)) }}
      />
    </div>
  )
}
