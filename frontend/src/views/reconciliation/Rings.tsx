/** The four steps of the Simple schemes, each on the circle mod q, with a track a coefficient. */
import type { ReactElement, ReactNode } from 'react'
import { grouped } from '#host/peers/describe.ts'
import type { Encoding } from '#host/reconciliation/scene.ts'
import { minus, shortest } from '#host/reconciliation/vectors.ts'
import type { Role } from '#host/runs/run.ts'
import type { Vector } from '#wasm/core/groups.ts'
import { arcPath, onCircle } from './circle.ts'
import { dotPath, fillOf, linePath, moveTo, Verdict } from './marks.tsx'
import { HEADING, Stage } from './Stage.tsx'
import { listed } from './words.ts'

const RIM = 104
const RING_HEIGHT = HEADING + 2 * RIM + 68

const trackRadius = (j: number, tracks: number): number => RIM - 14 - (j * 64) / tracks

interface RingProps {
  q: number
  title: string
  subtitle: string
  who: Role
  /** Where each coefficient was, if it has moved, and where it is. */
  from?: Vector
  to: Vector
  /** Under the ring. */
  numbers: string
  colour?: string
  children?: ReactNode
}

function Ring({ q, title, subtitle, who, from, to, numbers, ...rest }: RingProps): ReactElement {
  const colour = rest.colour ?? `var(--${who})`
  const trackOf = (j: number): number => trackRadius(j, to.length)
  const moves = shortest(minus(to, from ?? to), q)
  return (
    <Stage
      title={title}
      subtitle={subtitle}
      label={`${title}: ${numbers}`}
      height={RING_HEIGHT}
      leastWidth={2 * RIM + 26}
    >
      {(width) => (
        <g transform={moveTo([width / 2, HEADING + RIM + 16])}>
          <circle r={RIM} fill="var(--inset)" />
          {rest.children}
          <g fill="var(--muted)" fontSize={13}>
            <text y={-RIM - 5}>0</text>
            <text y={RIM + 15}>q/2</text>
          </g>
          {[...to.keys()].map((j) => (
            <g key={j} fill="none">
              <circle r={trackOf(j)} stroke="var(--line)" strokeOpacity={0.7} />
              {from && (
                <g stroke={colour}>
                  <path
                    d={arcPath(from[j] / q, (from[j] + moves[j]) / q, trackOf(j))}
                    strokeWidth={3}
                    strokeOpacity={0.5}
                  />
                  <path
                    d={dotPath('bob', onCircle(from[j] / q, trackOf(j)), 4)}
                    fill="var(--surface)"
                  />
                </g>
              )}
              <path
                d={dotPath(who, onCircle(to[j] / q, trackOf(j)), 7)}
                fill={colour}
                stroke="var(--surface)"
              />
            </g>
          ))}
          <text y={RIM + 40} fontSize={15} fontWeight={650} fill={colour} data-footing>
            {numbers}
          </text>
        </g>
      )}
    </Stage>
  )
}

export function Rings({ encoding }: { encoding: Encoding }): ReactElement {
  const { q, bit, encoded, sum, compressed, marks, decoded } = encoding
  const restored = compressed.map((t) => marks[t])
  const spokes = (values: Vector): string =>
    values.map((value) => linePath([onCircle(value / q, 22), onCircle(value / q, RIM)])).join('')
  return (
    <div className="rings">
      <Ring
        q={q}
        who="bob"
        title="1. Encode"
        subtitle={`Bob's ${bit} becomes ${bit ? 'q/2' : '0'}, ${encoded.length} times`}
        to={encoded}
        numbers={listed(encoded)}
      />
      <Ring
        q={q}
        who="bob"
        title="2. Add noisy v"
        subtitle="To Eve, it now looks random"
        from={encoded}
        to={sum}
        numbers={listed(sum)}
      />
      <Ring
        q={q}
        who="bob"
        colour="var(--public)"
        title="3. Compress"
        subtitle={`He sends the nearest of ${marks.length} spokes`}
        from={sum}
        to={restored}
        numbers={`spokes ${listed(compressed)}`}
      >
        <path d={spokes(marks)} stroke="var(--public)" strokeOpacity={0.55} />
      </Ring>
      <Ring
        q={q}
        who="alice"
        title="4. Decode"
        subtitle="Alice subtracts them from her v′"
        to={decoded.point}
        numbers={listed(decoded.point)}
      >
        {decoded.point.map((x, j) => (
          <path
            // biome-ignore lint/suspicious/noArrayIndexKey: a coefficient is known by its place
            key={j}
            d={arcPath(0.5, x / q, trackRadius(j, sum.length))}
            fill="none"
            stroke="var(--alice)"
            strokeWidth={5}
            strokeOpacity={0.5}
          />
        ))}
      </Ring>
    </div>
  )
}

/** Alice's distances from q/2, laid end to end against the limit. */
export function Gauge({ encoding: { q, bit, decoded } }: { encoding: Encoding }): ReactElement {
  const { point, distance, limit } = decoded
  const gaps = point.map((x) => Math.abs(x - (q >> 1)))
  return (
    <Stage
      title="She adds up their distances from q/2"
      subtitle={`${grouped(distance)} is ${decoded.bit ? '' : 'not '}below the limit of ${grouped(limit)}`}
      label="Alice's distances, end to end, against the limit"
      height={HEADING + 62}
    >
      {(width) => {
        const scale = width / (2 * limit)
        return (
          <g transform={moveTo([0, HEADING - 2])}>
            <rect width={width / 2} height={34} {...fillOf(1)} />
            <rect x={width / 2} width={width / 2} height={34} {...fillOf(0)} />
            {[...gaps.keys()].map((j) => (
              <rect
                key={j}
                x={gaps.slice(0, j).reduce((sum, gap) => sum + gap, 0) * scale}
                y={10}
                width={gaps[j] * scale}
                height={14}
                fill="var(--alice)"
                stroke="var(--surface)"
              />
            ))}
            <path d={`M${width / 2} -2v38`} className="wall" />
            <g fill="var(--muted)" transform={moveTo([0, 52])}>
              {width > 500 && <text textAnchor="start">Below the limit: 1</text>}
              {width > 500 && (
                <text x={width} textAnchor="end">
                  Past the limit: 0
                </text>
              )}
            </g>
            <text x={width / 2} y={58} fontSize={17} fontWeight={600} data-footing>
              <Verdict bob={{ bit }} alice={decoded} verb="chose" />
            </text>
          </g>
        )
      }}
    </Stage>
  )
}
