/** What every picture here draws alike. */
import { type ReactElement, type ReactNode, type SVGProps, useId } from 'react'
import type { Both } from '#host/reconciliation/scene.ts'
import { minus } from '#host/reconciliation/vectors.ts'
import type { Role } from '#host/runs/run.ts'
import type { Vector } from '#wasm/core/groups.ts'

export const NAMES: Both<string> = { bob: 'Bob', alice: 'Alice' }
export const ROLES = ['bob', 'alice'] as const

const xy = (at: Vector): string => `${at[0].toFixed(2)} ${at[1].toFixed(2)}`
export const linePath = (points: readonly Vector[]): string =>
  points.length > 0 ? `M${points.map(xy).join('L')}` : ''
export const closedPath = (points: readonly Vector[]): string =>
  points.length > 0 ? `${linePath(points)}Z` : ''
export const moveTo = (at: Vector): string => `translate(${xy(at)})`

/** As part of a path, so that hundreds cost one element. Bob is a disc and Alice a square. */
export const dotPath = (role: Role, [x, y]: Vector, r: number): string =>
  role === 'bob'
    ? `M${xy([x - r, y])}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`
    : `M${xy([x - 0.9 * r, y - 0.9 * r])}h${1.8 * r}v${1.8 * r}h${-1.8 * r}z`

export const colourOf = (bit: number): string => `var(--series-${bit ? 0 : 1})`

/** The wash over a region that gives a bit. That of 1 is the heavier, so grey print keeps it. */
export const fillOf = (bit: number): { fill: string; fillOpacity: number } => ({
  fill: colourOf(bit),
  fillOpacity: bit ? 0.25 : 0.14,
})

interface LabelProps extends SVGProps<SVGTextElement> {
  at: Vector
}

/** Text centred on a point, which stays readable over lines. */
export const Label = ({ at, ...text }: LabelProps): ReactElement => (
  <text
    transform={moveTo(at)}
    dy="0.35em"
    stroke="var(--surface)"
    strokeWidth={3.5}
    strokeLinejoin="round"
    paintOrder="stroke"
    {...text}
  />
)

/** A large figure that names a region's bit. */
export const BitName = (props: { at: Vector; bit: number; size?: number }): ReactElement => (
  <text transform={moveTo(props.at)} dy="0.35em" fontSize={props.size ?? 34} className="bit-name">
    {props.bit}
  </text>
)

const MARKER = 7

interface MarkerProps {
  who: Role
  at: Vector
  /** The other side's marker, from which the name turns away. Without it there is no name. */
  awayFrom?: Vector
  size?: number
  isGhost?: boolean
}

/** From a marker to the middle of its name. */
export function nameOffset({ who, at, awayFrom = at, size = MARKER }: MarkerProps): Vector {
  const [dx, dy] = minus(at, awayFrom)
  const angle = dx || dy ? Math.atan2(dy, dx) : who === 'bob' ? Math.PI : 0
  return [(size + 26) * Math.cos(angle), (size + 13) * Math.sin(angle)]
}

export function Marker(props: MarkerProps): ReactElement {
  const { who, at, awayFrom, size = MARKER, isGhost } = props
  const colour = `var(--${who})`
  return (
    <g transform={moveTo(at)} data-marker={isGhost ? undefined : who}>
      <path
        d={dotPath(who, [0, 0], size)}
        fill={isGhost ? 'var(--surface)' : colour}
        stroke={isGhost ? colour : 'var(--surface)'}
        strokeWidth={1.5}
      />
      {awayFrom && (
        <Label at={nameOffset(props)} fill={colour} fontSize={16} fontWeight={700}>
          {NAMES[who]}
        </Label>
      )}
    </g>
  )
}

/** Both sides' markers, joined by the error. */
export const Pair = ({ at, size }: { at: Both<Vector>; size?: number }): ReactElement => (
  <>
    <path d={linePath([at.bob, at.alice])} stroke="var(--ink)" strokeWidth={1.5} />
    <Marker who="bob" at={at.bob} awayFrom={at.alice} size={size} />
    <Marker who="alice" at={at.alice} awayFrom={at.bob} size={size} />
  </>
)

/** It stops short of both ends, to leave room for markers. */
export function Arrow({ from, to }: { from: Vector; to: Vector }): ReactElement | null {
  const [dx, dy] = minus(to, from)
  const tip = Math.hypot(dx, dy) - 9
  if (tip < 14) return null
  return (
    <path
      transform={`${moveTo(from)} rotate(${(Math.atan2(dy, dx) * 180) / Math.PI})`}
      d={`M7 0H${tip}m-8 -5l8 5l-8 5`}
      className="correction"
    />
  )
}

/** For a panel's footing. */
export function Verdict(props: Both<{ bit: number }> & { verb?: string }): ReactElement {
  const { bob, alice, verb = 'gets' } = props
  const isSame = bob.bit === alice.bit
  return (
    <>
      <tspan fill="var(--bob)">
        Bob {verb} {bob.bit},{' '}
      </tspan>
      <tspan fill="var(--alice)">Alice gets {alice.bit}: </tspan>
      <tspan fill={isSame ? 'var(--good)' : 'var(--bad)'} fontWeight={750}>
        {isSame ? 'they agree' : 'they differ'}
      </tspan>
    </>
  )
}

/** Hides whatever leaves the square from the origin to (side, side). */
export function Clipped({ side, children }: { side: number; children: ReactNode }): ReactElement {
  const id = useId()
  return (
    <>
      <clipPath id={id}>
        <rect width={side} height={side} />
      </clipPath>
      <g clipPath={`url(#${id})`}>{children}</g>
    </>
  )
}
