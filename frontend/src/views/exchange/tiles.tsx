/** One value each, drawn from the tile's own corner. */
import { Globe, Lock } from 'lucide-react'
import type { ReactElement, ReactNode } from 'react'
import { bitAt, hex, sameBytes } from '#host/bytes.ts'
import { grouped } from '#host/peers/describe.ts'
import { KEY_BITS } from '../../state/params.ts'
import type { Box } from './layout.ts'
import type { Poly } from './story.ts'

const INSET = 9
const TOP = 31

interface FrameProps {
  box: Box
  symbol: string
  gloss: string
  isSecret: boolean
  /** Absent if the browser does not know the value. */
  children?: ReactNode
}

function Frame({ box: { width, height }, symbol, gloss, isSecret, children }: FrameProps) {
  const Icon = isSecret ? Lock : Globe
  return (
    <g color={isSecret ? 'var(--secret)' : 'var(--public)'}>
      <rect className="tile" width={width} height={height} rx={8} />
      <text x={INSET} y={21} fontSize={13}>
        <tspan fontSize={17} fontWeight={700}>
          {symbol}
        </tspan>
        <tspan dx={5}>{gloss}</tspan>
      </text>
      <Icon role="img" aria-label={isSecret ? 'secret' : 'public'} x={width - 20} y={9} size={13} />
      {children || (
        <text y={height / 2 + 6} textAnchor="middle" fill="var(--muted)" fontSize={13}>
          <tspan x={width / 2}>unknown to</tspan>
          <tspan x={width / 2} dy={17}>
            this page
          </tspan>
        </text>
      )}
    </g>
  )
}

/** As many numbers as fit in the width. */
function firstNumbers(values: Int16Array, width: number): string {
  let text = ''
  for (const value of values) {
    const longer = `${text}${String(value).replace('-', '−')}\u2002`
    if ((longer.length + 1) * 7.2 > width) break
    text = longer
  }
  return `${text}…`
}

export function PolyTile({ box, poly }: { box: Box; poly: Poly }): ReactElement {
  const { values, limit } = poly
  const [width, height] = [box.width - 2 * INSET, box.height - TOP - 28]
  const pitch = box.width > 250 ? 8 : 5
  const first = [...(values?.subarray(0, Math.floor(width / pitch)) ?? [])]
  const zero = TOP + (limit === 'signed' ? height / 2 : height)
  const scale =
    limit === 'signed' ? height / 2 / Math.max(12, ...first.map(Math.abs)) : height / (limit - 1)
  const bars = first.map((value, i) => `M${INSET + (i + 0.5) * pitch} ${zero}v${-value * scale}`)
  return (
    <Frame box={box} {...poly}>
      {values && (
        <>
          <path d={`M${INSET} ${zero}h${width}`} stroke="var(--line)" />
          <path d={bars.join('')} stroke="currentColor" strokeWidth={pitch * 0.62} />
          <text x={INSET} y={box.height - 9} fontSize={12.5} fill="var(--muted)">
            {firstNumbers(values, width)}
          </text>
        </>
      )}
    </Frame>
  )
}

export function BitsTile({ box, bits }: { box: Box; bits?: Uint8Array }): ReactElement {
  const cell = Math.floor(Math.min(box.width - 2 * INSET, box.height - TOP - 8) / 16)
  const ones = Array.from({ length: KEY_BITS }, (_, i) =>
    bits && bitAt(bits, i)
      ? `M${(i % 16) * cell} ${(i >> 4) * cell}h${cell}v${cell}h${-cell}z`
      : '',
  )
  return (
    <Frame box={box} symbol="256" gloss="bits" isSecret>
      {bits && (
        <g transform={`translate(${Math.round(box.width / 2 - 8 * cell)} ${TOP + 2})`}>
          <rect width={16 * cell} height={16 * cell} fill="var(--inset)" />
          <path d={ones.join('')} fill="currentColor" />
        </g>
      )}
    </Frame>
  )
}

/** Alice's own encryption of the bits, against the message that she received. */
export function CheckTile(props: { box: Box; again?: Uint8Array; msgB: Uint8Array }): ReactElement {
  const { box, again, msgB } = props
  const matches = again && sameBytes(again, msgB)
  const middle = (TOP + box.height) / 2
  return (
    <Frame box={box} symbol="check" gloss="" isSecret>
      {again && (
        <g textAnchor="middle" transform={`translate(${box.width / 2} ${middle})`}>
          <g fontSize={13} fill="var(--muted)">
            <text y={-22}>encrypted again:</text>
            <text y={-5}>{grouped(again.length)} bytes</text>
          </g>
          <text y={24} fontSize={19} fontWeight={700} fill={`var(--${matches ? 'good' : 'bad'})`}>
            {matches ? 'all match' : 'they differ'}
          </text>
        </g>
      )}
    </Frame>
  )
}

interface KeyProps {
  box: Box
  bytes: Uint8Array
  isKey: boolean
  /** What the key is a hash of. */
  source: string
}

export function KeyTile({ box, bytes, isKey, source }: KeyProps): ReactElement {
  const isLong = box.width > 250
  const words = hex(bytes).match(/.{8}/g) ?? []
  const perLine = isLong && isKey ? 4 : 2
  const lines = words.flatMap((_, i) => (i % perLine ? [] : words.slice(i, i + perLine).join(' ')))
  const size = Math.min(24, (box.width - 2 * INSET) / (perLine * 9 - 1) / 0.61)
  const middle = (TOP + box.height) / 2 - ((lines.length - 1) * size * 1.4) / 2
  const gloss = !isLong ? '' : isKey ? `= hash of ${source}` : 'a public name for the key'
  return (
    <Frame box={box} symbol={isKey ? 'key' : 'fingerprint'} gloss={gloss} isSecret={isKey}>
      <text data-key className="mono" fontSize={size} fontWeight={600} fill="currentColor">
        {lines.map((line, index) => (
          <tspan key={line} x={INSET} y={middle + index * size * 1.4}>
            {line}
          </tspan>
        ))}
      </text>
    </Frame>
  )
}
