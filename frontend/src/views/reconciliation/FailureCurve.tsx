import type { ReactElement } from 'react'
import { grouped } from '#host/peers/describe.ts'
import type { Vector } from '#wasm/core/groups.ts'
import { Label, linePath, moveTo } from './marks.tsx'
import type { Observed } from './reconciler.ts'
import { HEADING, SIDE, Stage } from './Stage.tsx'
import { chance, superscript } from './words.ts'

export const K_RANGE = [16, 112] as const

const LEFT = 66
const TALL = SIDE - 14
const DEEPEST = 44
const TICK_NAMES = new Map([
  [0, 'always'],
  [1, '1 in 10'],
  [2, '1 in 100'],
  [3, '1 in 1,000'],
  ...[6, 12, 24, 40].map((digits) => [digits, `10${superscript(-digits)}`] as const),
])

/** Logarithmic twice over, so that what trials can see and the real rate share one axis. */
const depthOf = (digits: number): number =>
  (TALL * Math.log1p(Math.min(digits, DEEPEST) / 1.2)) / Math.log1p(DEEPEST / 1.2)
const yOf = (rate: number): number => depthOf(-Math.log10(rate))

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
  return (
    <Stage
      title="How often the keys differ"
      subtitle={`Up to ${grouped(goal)} whole exchanges at each mark`}
      label="Observed failure rates with their intervals, and the upper estimate, against noise"
    >
      {(full) => {
        const width = full - LEFT - 14
        const xOf = (k: number): number =>
          8 + ((k - K_RANGE[0]) / (K_RANGE[1] - K_RANGE[0])) * (width - 8)
        const onCurve = (k: number): Vector => [xOf(k), yOf(2 ** (estimates.get(k) ?? 0))]
        const [realX, realY] = onCurve(realK)
        return (
          <g transform={moveTo([LEFT, HEADING + 4])}>
            <g fill="var(--muted)" fontSize={13}>
              {[...TICK_NAMES].map(([digits, text]) => (
                <g key={digits} transform={moveTo([0, depthOf(digits)])}>
                  <path d={`M0 0H${width}`} stroke="var(--grid)" />
                  <text x={-5} dy="0.35em" textAnchor="end">
                    {text}
                  </text>
                </g>
              ))}
              <path d={`M0 ${TALL}H${width}`} stroke="var(--line)" />
              {[16, 32, 48, 64, 80, 96, 112].map((k) => (
                <text key={k} x={xOf(k)} y={TALL + 16}>
                  {k}
                </text>
              ))}
            </g>
            <text x={width / 2} y={TALL + 36}>
              Noise, k
            </text>
            <path d={`M${xOf(chosen)} 0V${TALL}`} stroke="var(--focus)" strokeDasharray="3 3" />
            <path d={linePath([...estimates.keys()].map(onCurve))} className="estimate" />
            {observed.map(([k, { failures, trials, low, high }]) => (
              <g key={k} transform={moveTo([xOf(k), 0])} stroke="var(--ink)" strokeWidth={1.5}>
                <path
                  d={`M-5 ${yOf(high)}h10m-5 0${failures ? `V${yOf(low)}m-5 0h10` : 'v24m-4 -6l4 6l4 -6'}`}
                  fill="none"
                />
                {failures > 0 && (
                  <circle cy={yOf(failures / trials)} r={k === chosen ? 5.5 : 3.5} />
                )}
              </g>
            ))}
            <circle cx={realX} cy={realY} r={5} fill="var(--secret)" />
            <Label
              at={[realX + 12, realY]}
              textAnchor="start"
              fontWeight={650}
              fill="var(--secret)"
            >
              The real {name}: {chance(realEstimate)}
            </Label>
            <g transform={moveTo([width - 176, depthOf(6) + 20])} textAnchor="start">
              <path d="M0 0h18" className="estimate" />
              <Label at={[26, 0]}>Upper estimate</Label>
              <path
                d="M4 14h10m-5 0v18m-5 0h10"
                stroke="var(--ink)"
                strokeWidth={1.5}
                fill="none"
              />
              <circle cx={9} cy={23} r={3.5} />
              <Label at={[26, 23]}>Seen, with 95% interval</Label>
              <path
                d="M4 40h10m-5 0v15m-4 -6l4 6l4 -6"
                stroke="var(--ink)"
                strokeWidth={1.5}
                fill="none"
              />
              <Label at={[26, 47]}>None seen: at most this</Label>
            </g>
          </g>
        )
      }}
    </Stage>
  )
}
