import { memo, type ReactElement, type ReactNode } from 'react'
import type { Butterfly } from '#wasm/core/transforms.ts'
import { Cell } from '../parts/Cells.tsx'
import type { Box } from './layout.ts'

export function Badge({ factor, ...box }: Box & Record<'x' | 'y' | 'factor', number>): ReactNode {
  return box.width > 0 && <Cell {...box} tone="factor">{`×${factor}`}</Cell>
}

/** The box is the twiddle's. */
interface Props extends Box {
  start: number
  end: number
  top: number
  bottom: number
  kind: Butterfly
  twiddle: number
  /** Whether the wires from each input stand out. */
  isTopLit: boolean
  isBottomLit: boolean
}

const wire = (isLit: boolean): string => (isLit ? 'wire lit' : 'wire')

/** One butterfly, between two columns of numbers. Editing the values does not redraw it. */
export const Wires = memo(function Wires(props: Props): ReactElement {
  const { start, end, top, bottom, kind, twiddle, isTopLit, isBottomLit, ...badge } = props
  const room = badge.width && badge.width + Math.min(10, (end - start) / 14)
  const multipliesFirst = kind === 'cooley-tukey'
  const [fork, join] = multipliesFirst ? [start + room, end] : [start, end - room]
  const [down, up] = [`M${fork} ${top}L${join} ${bottom}`, `${fork} ${bottom}L${join} ${top}`]
  return (
    <>
      <path className="reach" d={`${down}M${up}`} />
      <path className={wire(isTopLit)} d={`M${start} ${top}H${end}${down}H${end}`} />
      <path className={wire(isBottomLit)} d={`M${start} ${bottom}L${up}`} />
      <path className={`${wire(isBottomLit)} subtracts`} d={`M${fork} ${bottom}H${join}`} />
      <Badge
        {...badge}
        x={multipliesFirst ? fork - badge.width / 2 : join + badge.width / 2}
        y={bottom}
        factor={twiddle}
      />
    </>
  )
})
