import { memo, type ReactElement, useCallback } from 'react'
import { factorsOf, type Network } from '#host/ntt/network.ts'
import { grouped } from '#host/peers/describe.ts'
import { choiceParam, integerParam, useParam } from '../../../state/params.ts'
import { Segmented, Slider } from '../../../ui/controls.tsx'
import { Figure } from '../../../ui/Figure.tsx'
import { Formula, More } from '../../../ui/More.tsx'
import { Stepper } from '../../../ui/Stepper.tsx'
import { ButterflyCard } from '../network/ButterflyCard.tsx'
import { FactorTree, factorText } from '../network/FactorTree.tsx'
import { heightFor } from '../network/layout.ts'
import { NetworkDrawing } from '../network/NetworkDrawing.tsx'
import { butterfliesOf, networkTable } from '../network/stages.ts'
import { Computed, type Lab } from '../parts/Computed.tsx'
import { Sentence } from '../parts/Sentence.tsx'
import { usePictureHeight, zoomAt } from '../parts/size.ts'
import { LARGEST_N, PolyField, placeParam, SizeControl, useToyPoly } from './toy.tsx'

const MOST_LAYERS = Math.log2(LARGEST_N)
const LAYER = integerParam('layer', MOST_LAYERS, 0, MOST_LAYERS)
export const BUTTERFLY = integerParam('butterfly', 1, 0, (MOST_LAYERS * LARGEST_N) / 2 - 1)
const INPUT = placeParam('input', 5)
const MARK = choiceParam('mark', ['butterfly', 'influence'])
const READING_MS = 3000

function sentenceFor(network: Network, layer: number): string {
  const { n, q } = network.ring
  const levels = factorsOf(network)
  const text = (level: number, index = 0): string => factorText(levels[level][index], n, q)
  if (layer === 0) return `Start with the ${n} coefficients of f: a remainder mod ${text(0)}.`
  if (layer === levels.length - 1) {
    const count = butterfliesOf(network).length
    return `The remainder mod X − r is f(r). All ${n} values, for ${count} multiplications, not ${grouped(n * n)}.`
  }
  const holders = layer === 1 ? 'Each half of the rows' : `Each block of ${n >> layer} rows`
  return (
    `${text(layer - 1)} ≡ (${text(layer)})(${text(layer, 1)})${layer > 1 ? ', and so on' : ''}. ` +
    `${holders} now holds f mod one factor.`
  )
}

const influenceOf = (input: number, layer: number): string =>
  layer === 0
    ? `Before any layer, coefficient f_${input} sits in one row.`
    : `Each layer doubles the reach of f_${input}. After layer ${layer}, it is in ${2 ** layer} rows: drag its value.`

export function Butterflies(): ReactElement {
  const { ring, poly } = useToyPoly('f')
  const job = useCallback((lab: Lab) => lab.forward(ring, poly), [ring, poly])
  return (
    <Computed job={job}>
      {(network) => (
        <>
          <Layers network={network} />
          <More title="The mathematics">
            <p>Cut a remainder of 2s coefficients into a low half A and a high half B:</p>
            <Formula>{'f \\equiv A + X^s B \\pmod{X^{2s} - w^2}'}</Formula>
            <p>Modulo each factor, that power of X is a mere number:</p>
            <Formula>{'f \\equiv A + wB \\pmod{X^s - w}'}</Formula>
            <Formula>{'f \\equiv A - wB \\pmod{X^s + w}'}</Formula>
            <p>
              So s butterflies give both remainders, in the rows that A and B had. Every layer has
              n/2 butterflies, and there are log₂ n layers. Nothing is lost on the way, by the
              Chinese remainder theorem. In the last layer, A and wB are the sums of the even and of
              the odd terms of f(w).
            </p>
          </More>
        </>
      )}
    </Computed>
  )
}

function CoefficientSlider({ power }: { power: number }): ReactElement {
  const { ring, poly, setPoly } = useToyPoly('f')
  const j = power % ring.n
  return (
    <Slider
      label={`Coefficient ${j}`}
      value={poly[j]}
      min={0}
      max={ring.q - 1}
      onChange={(value) => setPoly(poly.with(j, value))}
    />
  )
}

/** An edit redraws this once, when its result comes. */
const Layers = memo(function Layers({ network }: { network: Network }): ReactElement {
  const { n } = network.ring
  const [layer, setLayer] = useParam(LAYER)
  const [butterflyParam, setButterfly] = useParam(BUTTERFLY)
  const [inputParam, setInput] = useParam(INPUT)
  const [mark, setMark] = useParam(MARK)
  const wanted = usePictureHeight()
  const sizing = { height: heightFor(n, wanted), zoom: zoomAt(wanted) }

  const butterflies = butterfliesOf(network)
  const last = network.stages.length - 1
  const reached = Math.min(layer, last)
  const chosen = butterflyParam % butterflies.length
  const pair = butterflies[chosen]
  const input = inputParam % n
  const marksButterfly = mark === 'butterfly' && pair.at <= reached

  const goTo = useCallback(
    (next: number) => {
      setLayer(next === last ? MOST_LAYERS : next)
      setButterfly((Math.max(next - 1, 0) * n) / 2)
    },
    [last, n, setLayer, setButterfly],
  )
  function chooseButterfly(index: number): void {
    if (butterflies[index].at > reached) goTo(butterflies[index].at)
    setButterfly(index)
    setMark('butterfly')
  }
  function follow(row: number): void {
    setInput(row)
    setMark('influence')
  }

  return (
    <Figure
      wide
      name="ntt-network"
      title="Split the modulus in two, again and again"
      table={() => networkTable(network)}
      caption="Wires add where they meet, and a dashed one subtracts. Choose a butterfly for its arithmetic, or an input to change it and follow it."
      controls={
        <>
          <SizeControl />
          <PolyField name="f" />
          <Segmented
            label="Mark"
            value={mark}
            options={[
              { value: 'butterfly', label: 'A butterfly' },
              { value: 'influence', label: 'An input' },
            ]}
            onChange={setMark}
          />
          <CoefficientSlider power={input} />
          {marksButterfly && (
            <div className="ntt-whole">
              <ButterflyCard network={network} pair={pair} />
            </div>
          )}
        </>
      }
    >
      <Sentence
        lead={
          <Stepper
            noun="layer"
            step={reached}
            last={last}
            intervalMs={READING_MS}
            onChange={goTo}
          />
        }
      >
        {mark === 'influence' ? influenceOf(input, reached) : sentenceFor(network, reached)}
      </Sentence>
      <div className="ntt-pair">
        <div style={{ flexGrow: 4 }}>
          <NetworkDrawing
            {...sizing}
            showsBlocks
            label="the forward transform"
            network={network}
            reached={reached}
            butterfly={{ value: chosen, isShown: marksButterfly, onChange: chooseButterfly }}
            input={{ value: input, isShown: mark === 'influence', onChange: follow }}
          />
        </div>
        <FactorTree
          {...sizing}
          network={network}
          reached={reached}
          butterfly={marksButterfly ? pair : undefined}
        />
      </div>
    </Figure>
  )
})
