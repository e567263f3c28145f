import type { ReactElement } from 'react'
import { indicesTo, type Network } from '#host/ntt/network.ts'
import type { Products } from '#host/ntt/product.ts'
import { Drawing } from '../../../ui/Drawing.tsx'
import { CellRow, rowNamer, type Slots, slots, type Tone } from '../parts/Cells.tsx'
import { choosable, cursor } from '../parts/pointing.ts'
import { dotSize, frameOf, Heading, PowersOfX } from './Schoolbook.tsx'

function Dots({ at, size }: { at: string[]; size: number }): ReactElement {
  const path = at.map((point) => `M${point}h0`).join('')

  return <path d={path} stroke="var(--factor)" strokeWidth={size} strokeLinecap="round" />
}

interface SketchProps {
  network: Network
  columns: Slots
  top: number
  bottom: number
  dot: number
}

/** A network running downwards, with a dot for each multiplication and no numbers. */
function Sketch({ network, columns, top, bottom, dot }: SketchProps): ReactElement {
  const stages = network.stages.slice(1)
  const bands = slots(top, bottom, stages.length)
  const [wires, dots] = [[] as string[], [] as string[]]
  for (const [index, { kind, span, factors }] of stages.entries()) {
    const start = top + index * bands.pitch
    const end = start + bands.pitch
    const stem = bands.pitch * 0.36
    const [fork, join] = kind === 'cooley-tukey' ? [start + stem, end] : [start, end - stem]
    for (const [i, factor] of factors.entries()) {
      const x = columns.middle(i)
      wires.push(`M${x} ${start}V${end}M${x} ${fork}L${columns.middle(i ^ span)} ${join}`)
      if (factor)
        dots.push(`${x} ${kind === 'cooley-tukey' ? start + stem * 0.6 : end - stem * 0.6}`)
    }
  }
  return (
    <>
      <path
        className="wire"
        d={wires.join('')}
        style={{ strokeWidth: Math.min(1.2, columns.pitch / 16) }}
      />
      <Dots at={dots} size={dot} />
    </>
  )
}

interface Props {
  products: Products
  height: number
  /** The coefficient of the product that stands out. */
  power: number
  /** The value of the product that stands out, with its two factors. */
  value: number
  onValue(value: number): void
}

/** Two transforms side by side, their values multiplied, and one transform back. */
export function NttRoute({ products, height, power, value, onValue }: Props): ReactElement {
  const { ring, ntt } = products
  const { n } = ring
  const dot = dotSize(n, height)
  const { zoom, cell, inputY, resultY } = frameOf(height)
  const valuesY = inputY + (resultY - inputY) * 0.36
  const productY = inputY + (resultY - inputY) * 0.58
  const edge = cell.height / 2
  const [ofF, ofG] = [ntt.x, ntt.y].map(({ stages }) => stages[stages.length - 1].values)

  function draw(width: number): ReactElement {
    const margin = width < 420 ? 0 : 62 * zoom
    const centre = (margin + width) / 2
    const halves = [slots(margin, centre - 6, n), slots(centre + 6, width, n)]
    const whole = slots(margin, width, n)
    const row = (name: string, columns: Slots, y: number, values: Int16Array, tone: Tone) => (
      <CellRow
        {...{ ...cell, name, columns, y, values, tone }}
        chosen={tone === 'value' ? value : y === resultY ? power : undefined}
      />
    )
    const named = rowNamer(margin, zoom)
    const meetY = productY - edge - 7
    const meetings = indicesTo(n).map((i) =>
      halves
        .map((half) => `M${half.middle(i)} ${valuesY + edge}L${whole.middle(i)} ${meetY}v7`)
        .join(''),
    )
    return (
      <>
        <Heading zoom={zoom} title="By NTT" count={ntt.multiplications} />
        {[ntt.x, ntt.y].map((network, index) => (
          <g key={'fg'[index]}>
            <Sketch
              dot={dot}
              network={network}
              columns={halves[index]}
              top={inputY + edge}
              bottom={valuesY - edge}
            />
            {row('fg'[index], halves[index], inputY, network.stages[0].values, 'coefficient')}
            {row('values', halves[index], valuesY, [ofF, ofG][index], 'value')}
          </g>
        ))}
        <path
          className="wire"
          d={meetings.join('')}
          style={{ strokeWidth: Math.min(1.2, whole.pitch / 30) }}
        />
        <path className="wire lit" d={meetings[value]} />
        <Dots at={indicesTo(n).map((i) => `${whole.middle(i)} ${meetY}`)} size={dot} />
        <Sketch
          dot={dot}
          network={ntt.back}
          columns={whole}
          top={productY + edge}
          bottom={resultY - edge}
        />
        {row('values of the product', whole, productY, ntt.back.stages[0].values, 'value')}
        {row('product by NTT', whole, resultY, ntt.product, 'coefficient')}
        <g
          {...cursor({
            label: 'Value of the product',
            text: `${ofF[value]} times ${ofG[value]} gives ${ntt.back.stages[0].values[value]}`,
            value,
            count: n,
            onChange: onValue,
          })}
        >
          {indicesTo(n).map((i) => (
            <rect
              key={i}
              {...choosable(i, onValue)}
              x={margin + i * whole.pitch}
              y={productY - edge}
              width={whole.pitch}
              height={cell.height}
              fill="transparent"
            />
          ))}
        </g>
        {named('f, g', inputY)}
        {named('NTT', (inputY + valuesY) / 2, true)}
        {named('values', valuesY)}
        {named('multiply', (valuesY + productY) / 2, true)}
        {named('values', productY)}
        {named('inverse', (productY + resultY) / 2, true)}
        {named('f·g', resultY)}
        <PowersOfX n={n} left={margin} width={width} height={height} />
      </>
    )
  }

  return (
    <Drawing interactive label="The same product by three transforms" height={height}>
      {draw}
    </Drawing>
  )
}
