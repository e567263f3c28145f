import type { ReactElement, ReactNode } from 'react'
import type { Butterfly } from '#wasm/core/transforms.ts'
import { Cell } from '../parts/Cells.tsx'
import type { Layout } from './layout.ts'
import type { Placed } from './stages.ts'

export const Badge = (props: { layout: Layout; x: number; y: number; factor: number }): ReactNode =>
  props.layout.badge.width > 0 && (
    <Cell {...props.layout.badge} x={props.x} y={props.y} tone="factor">
      {`×${props.factor}`}
    </Cell>
  )

interface WiresProps extends Placed {
  layout: Layout
  kind: Butterfly
  /** Whether the wires from each input stand out. */
  isTopLit: boolean
  isBottomLit: boolean
}

/** One butterfly, between two columns of numbers. */
export function Wires(props: WiresProps): ReactElement {
  const { layout, kind, at, twiddle, isTopLit, isBottomLit } = props
  const { rows, xs, node, badge } = layout
  const [top, bottom] = [rows.middle(props.top), rows.middle(props.bottom)]
  const [start, end] = [xs[at - 1] + node.width / 2, xs[at] - node.width / 2]
  const room = badge.width && badge.width + Math.min(10, (end - start) / 14)
  const multipliesFirst = kind === 'cooley-tukey'
  const [fork, join] = multipliesFirst ? [start + room, end] : [start, end - room]
  const wire = (isLit: boolean): string => (isLit ? 'wire lit' : 'wire')
  const cross = `M${fork} ${top}L${join} ${bottom}M${fork} ${bottom}L${join} ${top}`
  return (
    <>
      <path className="reach" d={cross} />
      <path
        className={wire(isTopLit)}
        d={`M${start} ${top}H${end}M${fork} ${top}L${join} ${bottom}H${end}`}
      />
      <path className={wire(isBottomLit)} d={`M${start} ${bottom}H${fork}L${join} ${top}`} />
      <path className={`${wire(isBottomLit)} subtracts`} d={`M${fork} ${bottom}H${join}`} />
      <Badge
        layout={layout}
        x={multipliesFirst ? fork - badge.width / 2 : join + badge.width / 2}
        y={bottom}
        factor={twiddle}
      />
    </>
  )
}
