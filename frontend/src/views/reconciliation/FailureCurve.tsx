import type { ReactElement } from 'react'
import { grouped } from '#host/peers/describe.ts'
import type { Vector } from '#wasm/core/groups.ts'
import { Label, linePath, moveTo } from './marks.tsx'
import type { Observed } from './reconciler.ts'
import { HEADING, SIDE, Stage } from './Stage.tsx'
import { chance } from './words.ts'

export const K_RANGE = [8, 112] as const
const K_TICKS = [16, 32, 48, 64, 80, 96, 112]

const LEFT = 66
const TALL = SIDE - 14
const DEEPEST_BITS = 140
const RATE_TICKS = new Map([
  [1, 'always'],
  ...[10, 100, 1000].map((odds) => [1 / odds, `1 in ${grouped(odds)}`] as const),
  ...[20, 40, 80, 120].map((bits) => [2 ** -bits, chance(-bits)] as const),
])

/** Logarithmic twice over, so that what trials can see and the real rate share one axis. */
const squeezed = (bits: number): number => Math.log1p(Math.min(bits, DEEPEST_BITS) / 4)
const yOf = (rate: number): number => (TALL * squeezed(-Math.log2(rate))) / squeezed(DEEPEST_BITS)

/** An interval about a dot, by their heights. With no dot, only an upper limit is known. */
function Whisker({
  top,
  dot,
  bottom,
}: {
  top: number
  dot?: number
  bottom?: number
}): ReactElement {
  const foot = dot === undefined ? 'v17m-4 -6l4 6l4 -6' : `V${bottom}m-6 0h12`
  return (
    <>
      <path d={`M-6 ${top}h12m-6 0${foot}`} className="seen" />
      {dot !== undefined && <circle cy={dot} r={3.5} fill="var(--bad)" />}
    </>
  )
}

const Legend = (): ReactElement => (
  <g textAnchor="start">
    <rect x={-14} y={-14} width={196} height={82} fill="var(--surface)" />
    <path d="M-9 0h18" className="estimate" />
    <Label at={[16, 0]}>Upper estimate</Label>
    <Whisker top={15} dot={25} bottom={35} />
    <Label at={[16, 25]}>Seen, with 95% interval</Label>
    <Whisker top={43} />
    <Label at={[16, 51]}>None seen: under this</Label>
  </g>
)

interface Props {
  /** log₂ of the estimate, by k. The first is the scheme's own. */
  estimates: ReadonlyMap<number, number>
  observed: readonly (readonly [k: number, Observed])[]
  chosen: number
  name: string
  goal: number
}

export function FailureCurve({ estimates, observed, chosen, name, goal }: Props): ReactElement {
  const [[realK, realEstimate]] = estimates
  const isOffScale = -realEstimate > DEEPEST_BITS
  return (
    <Stage
      title="How often the keys differ"
      subtitle={`${grouped(goal)} whole exchanges at each red mark`}
      label="Observed failure rates with their intervals, and the upper estimate, against noise"
      leastWidth={400}
    >
      {(full) => {
        const width = full - LEFT - 14
        const xOf = (k: number): number =>
          8 + ((k - K_RANGE[0]) / (K_RANGE[1] - K_RANGE[0])) * (width - 8)
        const onCurve = (k: number): Vector => [xOf(k), yOf(2 ** (estimates.get(k) ?? 0))]
        const [realX, realY] = onCurve(realK)
        return (
          <g transform={moveTo([LEFT, HEADING + 4])}>
            <g fill="var(--muted)">
              {[...RATE_TICKS].map(([rate, text]) => (
                <g key={rate} transform={moveTo([0, yOf(rate)])}>
                  <path d={`M0 0H${width}`} stroke="var(--grid)" />
                  <text x={-5} dy="0.35em" textAnchor="end" fontSize={rate < 1e-3 ? 16 : 13}>
                    {text}
                  </text>
                </g>
              ))}
              <path d={`M0 ${TALL}H${width}`} stroke="var(--line)" />
              {K_TICKS.map((k) => (
                <text key={k} x={xOf(k)} y={TALL + 16} fontSize={13}>
                  {k}
                </text>
              ))}
            </g>
            <text x={width / 2} y={TALL + 36}>
              Noise, k
            </text>
            <path d={`M${xOf(chosen)} 0V${TALL}`} stroke="var(--focus)" strokeDasharray="3 3" />
            <g transform={moveTo([width - 170, yOf(2 ** -14)])}>
              <Legend />
            </g>
            <path d={linePath([...estimates.keys()].map(onCurve))} className="estimate" />
            {observed.map(([k, { failures, trials, low, high }]) => (
              <g key={k} transform={moveTo([xOf(k), 0])}>
                <Whisker
                  top={yOf(high)}
                  dot={failures > 0 ? yOf(failures / trials) : undefined}
                  bottom={yOf(low)}
                />
              </g>
            ))}
            <circle cx={realX} cy={realY} r={5} />
            <Label
              at={isOffScale ? [xOf(21), realY - 14] : [realX + 12, realY]}
              textAnchor="start"
              fontSize={16}
              fontWeight={650}
            >
              {isOffScale ? `Off the scale at k = ${realK}` : `The real ${name}`}:{' '}
              {chance(realEstimate)}
            </Label>
          </g>
        )
      }}
    </Stage>
  )
}
