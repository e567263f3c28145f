/** What Alice does with the message that reaches her, in one scheme. */
import type { ReactElement, ReactNode } from 'react'
import { bitAt, hex, sameBytes } from '#host/bytes.ts'
import { grouped } from '#host/peers/describe.ts'
import type { Reception } from '#host/runs/tampering.ts'
import { KEY_BITS } from '../../../state/params.ts'

const PAD = 12
const LINE = 21
const BITS_A_ROW = 64
/** These hold the longest message. A shorter one gets larger cells in the same space. */
const BYTES_A_ROW = 96
const MOST_BYTE_ROWS = 23
const KEY_DIGITS = 24
/** Up to this many differences get a ring each, since a lone cell is easily missed. */
const MOST_RINGS = 4

/** Where each part starts, and the height of the whole. */
export function layoutOf(width: number) {
  const inner = width - 2 * PAD
  const heading = width < 480 ? 2 * LINE : LINE
  const bytePitch = inner / BYTES_A_ROW
  const bitPitch = inner / BITS_A_ROW
  const decrypt = 40
  const check = decrypt + heading + (KEY_BITS / BITS_A_ROW) * bitPitch + 18
  const key = check + heading + MOST_BYTE_ROWS * bytePitch + 18
  return { inner, heading, bitPitch, bytePitch, decrypt, check, key, height: key + heading + 66 }
}

const differences = (count: number, differs: (at: number) => boolean): number[] =>
  Array.from({ length: count }, (_, at) => at).filter(differs)

export const wrongBitsOf = ({ bits }: Reception): number[] =>
  differences(KEY_BITS, (at) => bitAt(bits.alice, at) !== bitAt(bits.bob, at))

export const wrongBytesOf = ({ check, received }: Reception): number[] =>
  check ? differences(received.length, (at) => check.reencrypted[at] !== received[at]) : []

interface CellsProps {
  count: number
  perRow: number
  pitch: number
  marked: readonly number[]
}

/** One cell for each thing compared. Those that differ are solid. */
function Cells({ count, perRow, pitch, marked }: CellsProps): ReactElement {
  const side = pitch - 1
  const [column, row] = [(at: number) => at % perRow, (at: number) => Math.floor(at / perRow)]
  const rows = Array.from({ length: row(count - 1) + 1 }, (_, y) => {
    return `M0 ${y * pitch + side / 2}h${Math.min(perRow, count - y * perRow) * pitch - 1}`
  })
  const runs = marked.map((at) => `M${column(at) * pitch} ${row(at) * pitch + side / 2}h${side}`)
  return (
    <g strokeWidth={side} fill="none">
      <path d={rows.join('')} stroke="var(--line)" strokeDasharray={`${side} 1`} opacity={0.6} />
      <path d={runs.join('')} stroke="var(--bad)" />
      {marked.length <= MOST_RINGS &&
        marked.map((at) => (
          <circle
            key={at}
            cx={column(at) * pitch + side / 2}
            cy={row(at) * pitch + side / 2}
            r={10}
            stroke="var(--bad)"
            strokeWidth={2.5}
          />
        ))}
    </g>
  )
}

interface PartProps {
  name: string
  y: number
  title: string
  result: string
  tone: 'good' | 'bad' | 'muted'
  layout: ReturnType<typeof layoutOf>
  children: ReactNode
}

function Part({ name, y, title, result, tone, layout, children }: PartProps): ReactElement {
  const isStacked = layout.heading > LINE
  return (
    <g transform={`translate(${PAD} ${y})`} fontSize={layout.inner > 600 ? 19 : 16}>
      <text y={15}>{title}</text>
      <text
        data-result={name}
        x={isStacked ? 0 : layout.inner}
        y={layout.heading - 6}
        textAnchor={isStacked ? 'start' : 'end'}
        fontWeight={700}
        fill={`var(--${tone})`}
      >
        {result}
      </text>
      <g transform={`translate(0 ${layout.heading + 4})`}>{children}</g>
    </g>
  )
}

const countOf = ({ length }: readonly number[], total: number, noun: string): string =>
  length === 0
    ? `all ${grouped(total)} ${noun} match`
    : `${grouped(length)} of ${grouped(total)} ${noun} ${length === 1 ? 'differs' : 'differ'}`

function Check({ reception, layout }: { reception: Reception } & Pick<PartProps, 'layout'>) {
  const { bytePitch } = layout
  const shared = { name: 'check', y: layout.check, layout }
  if (!reception.check) {
    const [width, height] = [layout.inner, MOST_BYTE_ROWS * bytePitch]
    return (
      <Part {...shared} title="2. She checks nothing" result="" tone="muted">
        <rect width={width} height={height} rx={6} className="vacancy" />
        <text x={width / 2} y={height / 2 + 5} textAnchor="middle" fill="var(--muted)">
          The bits do not tell her Bob's noise
        </text>
      </Part>
    )
  }
  const [wrong, count] = [wrongBytesOf(reception), reception.received.length]
  const rows = Math.floor(Math.sqrt((count * MOST_BYTE_ROWS) / BYTES_A_ROW))
  const perRow = Math.ceil(count / rows)
  return (
    <Part
      {...shared}
      title="2. She encrypts them again"
      result={countOf(wrong, count, 'bytes')}
      tone={wrong.length > 0 ? 'bad' : 'good'}
    >
      <Cells count={count} perRow={perRow} pitch={layout.inner / perRow} marked={wrong} />
    </Part>
  )
}

export function Decapsulation(props: { reception: Reception; width: number }): ReactElement {
  const { reception, width } = props
  const { scheme, check, keys } = reception
  const layout = layoutOf(width)
  const wrong = wrongBitsOf(reception)
  const agrees = sameBytes(keys.alice, keys.bob)
  return (
    <g data-scheme={scheme}>
      <rect width={width} height={layout.height} rx={12} fill="var(--alice)" fillOpacity={0.09} />
      <text x={PAD} y={26} fontSize={19} fontWeight={700}>
        <tspan fill="var(--alice)">Alice</tspan> in {scheme}
      </text>
      <Part
        name="bits"
        y={layout.decrypt}
        layout={layout}
        title="1. She decrypts Bob's bits"
        result={countOf(wrong, KEY_BITS, 'bits')}
        tone={wrong.length > 0 ? 'bad' : 'good'}
      >
        <Cells count={KEY_BITS} perRow={BITS_A_ROW} pitch={layout.bitPitch} marked={wrong} />
      </Part>
      <Check reception={reception} layout={layout} />
      <Part
        name="key"
        y={layout.key}
        layout={layout}
        title={check?.isRejected ? '3. She hashes her fallback secret' : '3. She hashes the bits'}
        result={agrees ? 'same key' : 'other key, no error'}
        tone={agrees ? 'good' : 'bad'}
      >
        {(['alice', 'bob'] as const).map((role, line) => (
          <text key={role} y={20 + 26 * line} fill={`var(--${role})`} fontWeight={650}>
            {role === 'alice' ? 'Alice' : 'Bob'}
            <tspan x={56} className="mono" fontSize={Math.min(22, (layout.inner - 56) / 15.5)}>
              {hex(keys[role]).slice(0, KEY_DIGITS)}…
            </tspan>
          </text>
        ))}
      </Part>
    </g>
  )
}
