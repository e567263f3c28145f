import { type CSSProperties, type ReactElement, useCallback } from 'react'
import { centred, indicesTo, outputOf } from '#host/ntt/network.ts'
import { useParam } from '../../../state/params.ts'
import { Readout } from '../../../ui/controls.tsx'
import { Drawing } from '../../../ui/Drawing.tsx'
import type { Table } from '../../../ui/export.ts'
import { Figure } from '../../../ui/Figure.tsx'
import { Formula, More } from '../../../ui/More.tsx'
import { Cell, digitsOf, slots } from '../parts/Cells.tsx'
import { Computed, type Lab } from '../parts/Computed.tsx'
import { congruence, Label, Notation, signed } from '../parts/Notation.tsx'
import { choosable, cursor } from '../parts/pointing.ts'
import { Sentence } from '../parts/Sentence.tsx'
import { usePictureHeight, widthOf, zoomAt } from '../parts/size.ts'
import type { Evaluation } from '../worker.ts'
import { Bead, dialOf, Rim } from './Clock.tsx'
import { PolyField, placeParam, SizeControl, useToyPoly } from './toy.tsx'

const ROOT = placeParam('root', 0)

function tableOf({ network, terms }: Evaluation): Table {
  const values = outputOf(network)
  return [
    ['value index', 'root', 'sum of even terms', 'sum of odd terms', 'value'],
    ...terms.map(({ evenSum, oddSum }, i) => [
      i,
      network.powers[2 * i + 1],
      evenSum,
      oddSum,
      values[i],
    ]),
  ]
}

export function Roots(): ReactElement {
  const { ring, poly } = useToyPoly('f')
  const [param, choose] = useParam(ROOT)
  const height = usePictureHeight()
  const job = useCallback((lab: Lab) => lab.evaluate(ring, poly), [ring, poly])
  return (
    <Computed job={job}>
      {(evaluation) => {
        const { powers, ring } = evaluation.network
        const { n, q, root } = ring
        const chosen = param % n
        const r = powers[2 * chosen + 1]
        const shared = { evaluation, height, chosen }
        return (
          <>
            <Figure
              wide
              name="ntt-roots"
              title="The transform is f at the roots of the modulus"
              table={() => tableOf(evaluation)}
              caption={
                <Notation>
                  {`Each step round the circle multiplies by ${root}, mod ${q}. Every second number r has r^${n} ≡ −1, and outside it stands f(r). Choose one.`}
                </Notation>
              }
              controls={
                <>
                  <SizeControl />
                  <PolyField name="f" />
                  <Readout label="The chosen root">
                    <Notation>{`r = ${root}^${2 * chosen + 1} ≡ ${r}`}</Notation>
                  </Readout>
                  <Readout label="Straight across">{`−r ≡ ${q - r}`}</Readout>
                  <p className="caption ntt-whole">
                    One sum and one difference serve both roots: that is a butterfly. E and O are
                    problems of half the size, so the same trick works on them.
                  </p>
                </>
              }
            >
              <Sentence>
                Opposite roots share their work: the even terms of f are the same, and the odd ones
                only change sign.
              </Sentence>
              <div className="ntt-pair">
                <Circle {...shared} onChoose={choose} />
                <div style={{ '--share': 2.4 } as CSSProperties}>
                  <TermBars {...shared} />
                </div>
              </div>
            </Figure>
            <More title="The mathematics">
              <p>
                Since 2n divides q − 1, some number γ has γⁿ = −1. Its odd powers are the roots:
              </p>
              <Formula>
                {'X^n + 1 \\equiv \\prod_{i=0}^{n-1} (X - \\gamma^{2i+1}) \\pmod q'}
              </Formula>
              <Formula>
                {'\\mathrm{NTT}(f)_i = f(\\gamma^{2i+1}) = \\sum_j f_j\\,\\gamma^{(2i+1)j}'}
              </Formula>
              <p>
                The modulus is zero at each root, so reducing a product by it changes no value.
                Sorting the terms by the parity of their power gives
              </p>
              <Formula>{'f(\\pm r) = f_{\\text{even}}(r^2) \\pm r\\,f_{\\text{odd}}(r^2)'}</Formula>
            </More>
          </>
        )
      }}
    </Computed>
  )
}

interface Props {
  evaluation: Evaluation
  height: number
  /** The index of a value. */
  chosen: number
}

function Circle(props: Props & { onChoose(index: number): void }): ReactElement {
  const { evaluation, height, chosen, onChoose } = props
  const { powers, ring } = evaluation.network
  const { n, q, root } = ring
  const values = outputOf(evaluation.network)
  const zoom = zoomAt(height)

  function draw(width: number, ownHeight: number): ReactElement {
    const dial = dialOf(n, width, ownHeight, (n > 16 ? 46 : 54) * zoom, zoom)
    const size = Math.min(16 * zoom, dial.bead * 1.05)
    const box = { width: widthOf(digitsOf(q), size) + size * 0.6, height: size * 1.6, size }
    const [from, to] = [0, n].map((turn) => dial.at(2 * chosen + 1 + turn))
    const centre = dial.at(0, -dial.radius)
    const text = `f(${powers[2 * chosen + 1]}) = ${values[chosen]}`
    return (
      <>
        <Rim dial={dial} />
        <path className="wire lit" d={`M${from.x} ${from.y}L${to.x} ${to.y}`} />
        <circle cx={centre.x} cy={centre.y} r={dial.radius * 0.42} fill="var(--surface)" />
        <Label x={centre.x} y={centre.y - 11 * zoom} size={16 * zoom} fontWeight={650}>
          {`powers of ${root}`}
        </Label>
        <Label className="muted" x={centre.x} y={centre.y + 11 * zoom} size={15 * zoom}>
          {`${root}^${n} ≡ −1`}
        </Label>
        {indicesTo(n).map((i) => (
          <Bead key={i} dial={dial} exponent={2 * i} power={powers[2 * i]} isUsed={false} />
        ))}
        <g
          {...cursor({
            label: 'Root',
            text,
            value: chosen,
            count: n,
            steps: [1, -1],
            onChange: onChoose,
          })}
        >
          {indicesTo(n).map((i) => {
            const isChosen = (i - chosen) % (n / 2) === 0
            const exponent = 2 * i + 1
            return (
              <g key={i} {...choosable(i, onChoose)}>
                <Bead
                  isUsed
                  dial={dial}
                  exponent={exponent}
                  power={powers[exponent]}
                  isChosen={isChosen}
                />
                <Cell
                  {...box}
                  {...dial.at(exponent, dial.bead + box.width / 2 + 6)}
                  digits={digitsOf(q)}
                  tone="value"
                  isChosen={isChosen}
                >
                  {values[i]}
                </Cell>
              </g>
            )
          })}
        </g>
      </>
    )
  }

  return (
    <Drawing
      interactive
      label="The roots on a circle, each with the value of f"
      height={(width) => Math.min(width, height)}
    >
      {draw}
    </Drawing>
  )
}

/** The terms of f at a root and at its negative, one above the other. */
function TermBars({ evaluation, height, chosen }: Props): ReactElement {
  const { powers, ring } = evaluation.network
  const { n, q } = ring
  const values = outputOf(evaluation.network)
  const { evenSum, oddSum } = evaluation.terms[chosen]
  function total(parity: number, residue: number): string {
    const bars = evaluation.terms[chosen].terms.filter((_, j) => j % 2 === parity)
    return congruence(
      bars.reduce((sum, term) => sum + centred(term, q), 0),
      residue,
    )
  }
  const zoom = zoomAt(height)
  const keyHeight = 54 * zoom
  const panel = (height - keyHeight) / 2

  function draw(width: number): ReactElement {
    const columns = slots(0, width, n)
    const size = Math.min(15 * zoom, columns.pitch / 2.1)
    const reach = panel / 2 - 32 * zoom
    const sum = (index: number, sign: string, top: number): ReactElement => {
      const zero = top + panel / 2 + 12 * zoom
      return (
        <g>
          <Label
            data-working
            x={0}
            y={top + 12 * zoom}
            size={17 * zoom}
            fontWeight={650}
            textAnchor="start"
          >
            {`f(${powers[2 * index + 1]}) = E ${sign} O = ${evenSum} ${sign} ${oddSum} ≡ ${values[index]}`}
          </Label>
          {[...evaluation.terms[index].terms.entries()].map(([j, residue]) => {
            const term = centred(residue, q)
            const length = (term / (q / 2)) * reach
            const x = columns.middle(j)
            return (
              <g key={j}>
                <rect
                  className={j % 2 ? 'negated' : 'coefficient solid'}
                  x={x - columns.pitch * 0.32}
                  y={zero - Math.max(length, 0)}
                  width={columns.pitch * 0.64}
                  height={Math.abs(length)}
                />
                {size >= 9 && (
                  <Label x={x} y={zero - length - (term < 0 ? -0.7 : 0.7) * size} size={size}>
                    {signed(term)}
                  </Label>
                )}
              </g>
            )
          })}
          <path d={`M0 ${zero}H${width}`} stroke="var(--muted)" />
        </g>
      )
    }
    const every = columns.pitch < 36 ? n / 8 : 1
    const key = (className: string, x: number, text: string): ReactElement => (
      <>
        <rect className={className} x={x} y={height - 17 * zoom} width={14} height={14} />
        <Label
          x={x + 20}
          y={height - 17 * zoom + 7}
          size={Math.min(15 * zoom, width / 27)}
          textAnchor="start"
        >
          {text}
        </Label>
      </>
    )
    return (
      <>
        {sum(chosen, '+', 0)}
        {sum((chosen + n / 2) % n, '−', panel)}
        {indicesTo(n / every).map((index) => (
          <Label
            key={index}
            className="muted"
            x={columns.middle(index * every)}
            y={2 * panel + 12 * zoom}
            size={14 * zoom}
          >
            {`f_${index * every}r^${index * every}`}
          </Label>
        ))}
        {key('coefficient solid', 0, `even: E = ${total(0, evenSum)}`)}
        {key('negated', width / 2, `odd: O = ${total(1, oddSum)}`)}
      </>
    )
  }

  return (
    <Drawing label="The terms of f at the chosen root and at its negative" height={height}>
      {draw}
    </Drawing>
  )
}
