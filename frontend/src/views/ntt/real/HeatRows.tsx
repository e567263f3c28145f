import { memo, type ReactElement } from 'react'
import { centred, indicesTo, type Network } from '#host/ntt/network.ts'
import { signed } from '../../../ui/numbers.ts'
import { usePalette } from '../../../ui/theme.ts'
import { slots } from '../parts/Cells.tsx'
import { histogram } from './heat.ts'

const BINS = 31

/** The entries in sight. */
export interface Window {
  readonly first: number
  readonly count: number
}

/** Each row's residues, counted by size. Every row is scaled to its own tallest bar. */
export const Spreads = memo(function Spreads(props: {
  network: Network
  left: number
  right: number
  top: number
  pitch: number
}): ReactElement {
  const { network, left, right, top, pitch } = props
  const bins = slots(left, right, BINS)
  const bars = network.stages.flatMap(({ values }, at) => {
    const counts = histogram(values, network.ring.q, BINS)
    const scale = (pitch - 6) / Math.max(...counts)
    const base = top + (at + 1) * pitch - 2
    return counts.map((count, bin) => `M${bins.middle(bin)} ${base}v${-count * scale}`)
  })
  const bases = network.stages.map((_, at) => `M${left} ${top + (at + 1) * pitch - 2}H${right}`)
  return (
    <>
      <path d={bases.join('')} stroke="var(--line)" />
      <path d={bars.join('')} stroke="var(--muted)" strokeWidth={bins.pitch * 0.8} />
    </>
  )
})

interface NumbersProps extends Window {
  network: Network
  left: number
  top: number
  /** Of one entry. */
  width: number
  height: number
  size: number
}

export const Numbers = memo(function Numbers(props: NumbersProps): ReactElement[] {
  const { network, first, count, left, top, width, height, size } = props
  const { q } = network.ring
  const isDark = usePalette((palette) => palette.isDark)
  return indicesTo(network.stages.length * count).map((cell) => {
    const [at, offset] = [Math.floor(cell / count), cell % count]
    const value = centred(network.stages[at].values[first + offset], q)
    const isDeep = isDark ? Math.abs(value) > q / 6 : value < -q / 4
    return (
      <text
        key={cell}
        x={left + (offset + 0.5) * width}
        y={top + (at + 0.5) * height + 0.36 * size}
        fontSize={size}
        fontWeight={550}
        textAnchor="middle"
        fill={isDeep ? 'var(--surface)' : 'var(--ink)'}
      >
        {signed(value)}
      </text>
    )
  })
})
