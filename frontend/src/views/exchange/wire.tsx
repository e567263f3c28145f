/** Eve's lane: what crosses the wire, and what she is left with. */
import type { ReactElement } from 'react'
import { hex } from '#host/bytes.ts'
import { grouped } from '#host/peers/describe.ts'
import type { Box } from './layout.ts'

interface MessageProps {
  box: Box
  title: string
  bytes: Uint8Array
  direction: 'right' | 'left' | 'down'
  colour: string
}

export function Message({ box, title, bytes, direction, colour }: MessageProps): ReactElement {
  const [middleX, middleY] = [box.width / 2, box.height / 2]
  const card = Math.min(box.width - 52, 250)
  const arrow = {
    right: `M3 ${middleY}H${box.width - 4}m-9 -7l9 7l-9 7`,
    left: `M${box.width - 3} ${middleY}H4m9 -7l-9 7l9 7`,
    down: `M${middleX} 2V${box.height - 4}m-7 -9l7 9l7 -9`,
  }[direction]
  return (
    <g textAnchor="middle">
      <path d={arrow} fill="none" stroke={colour} strokeWidth={3} strokeLinecap="round" />
      <g transform={`translate(${middleX} ${middleY})`}>
        <rect className="message" x={-card / 2} y={-38} width={card} height={76} rx={8} />
        <text y={-15} fontSize={15} fontWeight={650}>
          {title}
        </text>
        <text y={5} fill="var(--muted)">
          {grouped(bytes.length)} bytes
        </text>
        <text y={25} className="mono" fontSize={13} fill="var(--public)">
          {hex(bytes.subarray(0, Math.floor((card - 30) / 16)))}…
        </text>
      </g>
    </g>
  )
}

export function Verdict(props: { box: Box; agrees: boolean; reply: string }): ReactElement {
  const { box, agrees, reply } = props
  return (
    <g textAnchor="middle" transform={`translate(${box.width / 2} ${box.height / 2})`}>
      <text y={-12} fontSize={24} fontWeight={700} fill={agrees ? 'var(--good)' : 'var(--bad)'}>
        {agrees ? 'Same key' : 'Keys differ'}
      </text>
      <text y={16} fill="var(--eve)">
        Eve has a, b, {reply}.
      </text>
      <text y={35} fill="var(--eve)">
        She would need s or s′.
      </text>
    </g>
  )
}
