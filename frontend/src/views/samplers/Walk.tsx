/** A sample's bits, the walk that they steer, and the pile in which all the walks end. */

import { memo, type ReactElement, useMemo } from 'react'
import { binomial, chanceOf } from '#host/samplers/distributions.ts'
import { walkOf } from '#host/samplers/lessons.ts'
import { offset } from '../../ui/numbers.ts'
import type { Noise } from './noise.ts'

const LEFT = 34
const TILES = { top: 22, height: 28 }
const TOP = 64

interface Scales {
  readonly walks: readonly number[][]
  /** From the lowest total of any walk to the highest. */
  readonly levels: readonly number[]
  readonly cell: number
  readonly row: number
  readonly pileWidth: number
  readonly isRoomy: boolean
  x(bitsRead: number): number
  y(total: number): number
}

function scalesFor({ bits, k }: Noise, width: number, height: number): Scales {
  const walks = bits.map(walkOf)
  const least = Math.min(...walks.map((walk) => Math.min(...walk)))
  const most = Math.max(...walks.map((walk) => Math.max(...walk)))
  const levels = Array.from({ length: most - least + 1 }, (_, i) => least + i)
  const pileWidth = 0.19 * width
  const cell = (width - LEFT - pileWidth - 12) / (2 * k)
  const row = (height - TOP) / levels.length
  const x = (bitsRead: number): number => LEFT + cell * bitsRead
  const y = (total: number): number => TOP + row * (most - total + 0.5)
  return { walks, levels, cell, row, pileWidth, isRoomy: width > 700, x, y }
}

/** Each step is as bold as the number of walks that take it. */
const AllWalks = memo(function AllWalks({
  scales,
  k,
}: {
  scales: Scales
  k: number
}): ReactElement {
  const { walks, levels, x, y } = scales
  const traffic = new Map<number, { at: number; from: number; to: number; walks: number }>()
  for (const walk of walks) {
    for (let at = 0; at < 2 * k; at++) {
      const [from, to] = [walk[at], walk[at + 1]]
      const key = (at * 256 + from) * 2 + Math.abs(to - from)
      const step = traffic.get(key) ?? { at, from, to, walks: 0 }
      step.walks++
      traffic.set(key, step)
    }
  }
  return (
    <>
      {levels
        .filter((level) => level % 4 === 0)
        .map((level) => (
          <g key={level}>
            <path
              d={`M${LEFT} ${y(level)}H${x(2 * k)}`}
              stroke={level ? 'var(--grid)' : 'var(--line)'}
            />
            <text x={LEFT - 7} y={y(level) + 5} textAnchor="end" fill="var(--muted)" fontSize={13}>
              {offset(level)}
            </text>
          </g>
        ))}
      <path d={`M${x(k)} 2V${y(levels[0])}`} stroke="var(--line)" strokeDasharray="4 4" />
      <g stroke="var(--secret)" strokeLinecap="round">
        {[...traffic].map(([key, step]) => {
          const weight = Math.sqrt(step.walks / walks.length)
          return (
            <path
              key={key}
              d={`M${x(step.at)} ${y(step.from)}L${x(step.at + 1)} ${y(step.to)}`}
              strokeWidth={0.6 + Math.min(8, scales.cell / 2) * weight}
              strokeOpacity={Math.min(0.4, 0.12 + 0.7 * weight)}
            />
          )
        })}
      </g>
    </>
  )
})

function Pile({
  scales,
  noise,
  landed,
}: {
  scales: Scales
  noise: Noise
  landed?: number
}): ReactElement {
  const { levels, row, pileWidth, isRoomy, x, y } = scales
  const { samples, k } = noise
  const exact = binomial(k)
  const left = x(2 * k) + 12
  const counts = levels.map(() => 0)
  for (const sample of samples) counts[sample - levels[0]]++
  const expected = levels.map((level) => samples.length * chanceOf(exact, level))
  const unit = pileWidth / Math.max(...counts, ...expected)
  const curve = levels.map((level, i) => `${left + unit * expected[i]},${y(level)}`).join(' ')
  return (
    <>
      {levels.map((level, i) => (
        <rect
          key={level}
          x={left}
          y={y(level) - 0.42 * row}
          width={unit * counts[i]}
          height={0.84 * row}
          fill={level === landed ? 'var(--focus)' : 'var(--secret)'}
          fillOpacity={level === landed ? 1 : 0.55}
        >
          <title>{`${counts[i]} samples are ${offset(level)}; ${expected[i].toFixed(1)} expected`}</title>
        </rect>
      ))}
      <polyline
        points={curve}
        fill="none"
        stroke="var(--ink)"
        strokeWidth={1.5}
        strokeDasharray="4 3"
      />
      {isRoomy && (
        <g transform={`translate(${left + 24} ${y(levels[levels.length - 3])})`}>
          <text fontWeight={600} fill="var(--secret)">
            Where they all end
          </text>
          <path d="M0 15h20" stroke="var(--ink)" strokeWidth={1.5} strokeDasharray="4 3" />
          <text x={26} y={20}>
            exact chances
          </text>
        </g>
      )}
    </>
  )
}

function Tiles({
  scales,
  bits,
  read,
}: {
  scales: Scales
  bits: Uint8Array
  read: number
}): ReactElement {
  const { cell, x, isRoomy } = scales
  const k = bits.length / 2
  const gap = cell > 12 ? 1.5 : 0.5
  return (
    <g textAnchor="middle">
      <g fontWeight={600}>
        <text x={x(k / 2)} y={13}>
          {isRoomy ? `First ${k} bits: each 1 is a step up ↗` : '1: up ↗'}
        </text>
        <text x={x((3 * k) / 2)} y={13}>
          {isRoomy ? `Next ${k} bits: each 1 is a step down ↘` : '1: down ↘'}
        </text>
      </g>
      {[...bits.keys()].map((at) => (
        <g key={at} opacity={at < read ? 1 : 0.3} data-bit={bits[at]}>
          <rect
            x={x(at) + gap}
            y={TILES.top}
            width={cell - 2 * gap}
            height={TILES.height}
            rx={2 * gap}
            fill={bits[at] ? 'var(--secret)' : 'var(--inset)'}
          />
          {cell > 12 && (
            <text
              x={x(at + 0.5)}
              y={TILES.top + 19.5}
              fontSize={15}
              fontWeight={600}
              fill={bits[at] ? 'var(--surface)' : 'var(--muted)'}
            >
              {bits[at]}
            </text>
          )}
        </g>
      ))}
    </g>
  )
}

interface Props {
  noise: Noise
  index: number
  /** How many of the sample's bits have been read. */
  read: number
  width: number
  height: number
}

export function Walk({ noise, index, read, width, height }: Props): ReactElement {
  const scales = useMemo(() => scalesFor(noise, width, height), [noise, width, height])
  const { x, y, cell } = scales
  const totals = scales.walks[index].slice(0, read + 1)
  const points = totals.map((total, at) => `${x(at)},${y(total)}`).join(' ')
  const isDone = read === 2 * noise.k
  return (
    <>
      {read > 0 && !isDone && (
        <rect
          x={x(read - 1)}
          y={TILES.top}
          width={cell}
          height={height - TILES.top}
          fill="var(--inset)"
        />
      )}
      <AllWalks scales={scales} k={noise.k} />
      <Tiles scales={scales} bits={noise.bits[index]} read={read} />
      <Pile scales={scales} noise={noise} landed={isDone ? noise.samples[index] : undefined} />
      <g fill="none" strokeLinecap="round">
        <polyline points={points} stroke="var(--surface)" strokeWidth={7} strokeLinejoin="round" />
        <polyline points={points} stroke="var(--focus)" strokeWidth={3.5} strokeLinejoin="round" />
      </g>
      <g transform={`translate(${x(read)} ${y(totals[read])})`}>
        <circle r={16} fill="var(--focus)" stroke="var(--surface)" strokeWidth={2} />
        <text y={5} textAnchor="middle" fontWeight={700} fill="var(--surface)" data-total>
          {offset(totals[read])}
        </text>
      </g>
    </>
  )
}
