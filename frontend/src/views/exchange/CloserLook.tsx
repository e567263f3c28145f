import { type ReactElement, useCallback } from 'react'
import { grouped } from '#host/peers/describe.ts'
import { coefficientsOfBit, KEY_BITS, useKeyBit } from '../../state/params.ts'
import { Select } from '../../ui/controls.tsx'
import { Figure } from '../../ui/Figure.tsx'
import { KeyBitControl } from '../../ui/KeyBitControl.tsx'
import { signed } from '../../ui/numbers.ts'
import { type Draw, focusMarker, Plot } from '../../ui/Plot.tsx'
import { POLYS, type Poly, type PolyName } from './story.ts'

interface Props {
  polys: Record<PolyName, Poly>
  chosen: PolyName
  isPrivate: boolean
  onChoose(name: PolyName): void
}

const INDEX_TITLES = {
  drawn: 'Sample, in the order drawn',
  ntt: 'Index of the NTT value',
  power: 'Coefficient',
}

function captionOf({ values = new Int16Array(), order, limit }: Poly): string {
  const [least, most] = [Math.min(...values), Math.max(...values)].map(signed)
  const range = `${grouped(values.length)} numbers, from ${least} to ${most}.`
  if (order === 'ntt') return `${range} They are kept as NTT values, which multiply entry by entry.`
  if (order === 'power') return `${range} Diamonds mark those that carry the chosen key bit.`
  return limit === 'signed' ? `${range} Beside q, they are tiny.` : range
}

export function CloserLook({ polys, chosen, isPrivate, onChoose }: Props): ReactElement {
  const poly = polys[chosen]
  const [bit, setBit] = useKeyBit()
  const draw: Draw = useCallback(
    (palette) => {
      const values = [...(poly.values ?? [])]
      const marked = poly.order === 'power' ? coefficientsOfBit(values.length, bit) : []
      const dots = {
        mode: 'markers',
        hovertemplate: `${poly.symbol}[%{x}] = %{y:,}<extra></extra>`,
      } as const
      const color = poly.isSecret ? palette.secret : palette.public
      return {
        data: [
          { ...dots, y: values, marker: { color, size: 4 } },
          { ...dots, x: marked, y: marked.map((i) => values[i]), marker: focusMarker(palette) },
        ],
        layout: {
          showlegend: false,
          xaxis: { title: { text: INDEX_TITLES[poly.order] }, dtick: KEY_BITS, zeroline: false },
          yaxis: { title: { text: `Value in ${poly.symbol}` }, tickformat: ',' },
        },
      }
    },
    [poly, bit],
  )
  const options = POLYS.filter((name) => polys[name].values).map((value) => ({
    value,
    label: `${polys[value].symbol} ${polys[value].gloss}`,
  }))
  return (
    <Figure
      name="value"
      isWithheld={isPrivate && poly.isSecret}
      title={`A closer look at ${poly.symbol}`}
      caption={captionOf(poly)}
      table={() => [['index', poly.symbol], ...(poly.values?.entries() ?? [])]}
      controls={
        <>
          <Select label="Value" value={chosen} options={options} onChange={onChoose} />
          <KeyBitControl />
        </>
      }
    >
      <Plot
        label={`Every number in ${poly.symbol}`}
        height={320}
        draw={draw}
        onPick={({ x }) => poly.order === 'power' && setBit(Number(x) % KEY_BITS)}
      />
    </Figure>
  )
}
