/** A message on its way, field by field. */
import type { ReactElement } from 'react'
import { hex, sameBytes } from '#host/bytes.ts'
import { grouped } from '#host/peers/describe.ts'
import type { Size } from './cards.tsx'
import { COLOURS, type Person } from './story.ts'

export interface Piece {
  readonly name: string
  readonly bytes: Uint8Array
}

interface Props extends Size {
  title: string
  author: Person
  pieces: Piece[]
  /** As the sender made them. Those that differ are marked as Mallory's work. */
  originals: Piece[]
  direction: 'right' | 'left' | 'down'
}

const [ARROW, TALL, GAP] = [18, 62, 4]

export function Packet(props: Props): ReactElement {
  const { width, height, title, author, pieces, originals, direction } = props
  const isChanged = pieces.map(({ bytes }, index) => !sameBytes(bytes, originals[index].bytes))
  const colour = COLOURS[isChanged.includes(true) ? 'mallory' : author]
  const span = Math.min(width - 2 * ARROW - 8, 130 * pieces.length + 60)
  const pitch = (span + GAP) / pieces.length
  const top = (height - TALL) / 2 + (direction === 'down' ? 2 : 10)
  const middle = top + TALL / 2
  const arrow = {
    right: `M3 ${middle}H${width - 4}m-9 -7l9 7l-9 7`,
    left: `M${width - 3} ${middle}H4m9 -7l-9 7l9 7`,
    down: `M${width / 2} ${top + TALL}V${height - 2}m-7 -9l7 9l7 -9`,
  }[direction]
  return (
    <g textAnchor="middle">
      <path d={arrow} fill="none" stroke={colour} strokeWidth={3} strokeLinecap="round" />
      <text x={width / 2} y={top - 7} fontSize={15} fontWeight={650} fill={colour}>
        {title}
      </text>
      {pieces.map(({ name, bytes }, index) => {
        const box = { x: (GAP - pitch) / 2, width: pitch - GAP, height: TALL, rx: 6 }
        const fill = COLOURS[isChanged[index] ? 'mallory' : author]
        const x = (width - span - GAP) / 2 + (index + 0.5) * pitch
        return (
          <g
            key={name}
            data-field={name}
            data-changed={isChanged[index]}
            transform={`translate(${x} ${top})`}
          >
            <rect {...box} fill="var(--surface)" />
            <rect {...box} fill={fill} fillOpacity={isChanged[index] ? 1 : 0.1} stroke={fill} />
            <g fill={isChanged[index] ? 'var(--surface)' : undefined}>
              <text y={20} fontSize={16} fontWeight={700}>
                {name}
              </text>
              <text y={37} fontSize={13}>
                {grouped(bytes.length)} {pitch < 100 ? 'B' : 'bytes'}
              </text>
              <text y={54} fontSize={13} fontFamily="var(--mono)">
                {hex(bytes.subarray(0, pitch < 100 ? 3 : 4))}…
              </text>
            </g>
          </g>
        )
      })}
    </g>
  )
}

export const Beforehand = ({ width, height }: Size): ReactElement => (
  <g transform={`translate(0 ${height / 2 + 8})`}>
    <text x={width / 2} y={-9} textAnchor="middle" fontSize={15} fill="var(--public)">
      Beforehand, they swap public keys
    </text>
    <g fill="none" stroke="var(--public)" strokeWidth={2} strokeLinecap="round">
      <path d={`M4 0H${width - 4}`} strokeDasharray="2 7" />
      <path d={`M13 -7l-9 7l9 7M${width - 13} -7l9 7l-9 7`} />
    </g>
  </g>
)
