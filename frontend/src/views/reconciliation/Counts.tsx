/** Every point of a small square, where it lies and as a count. */
import type { ReactElement } from 'react'
import type { HintCount, Outcome } from '#host/reconciliation/bias.ts'
import type { Tiling } from '#host/reconciliation/cells.ts'
import type { Vector } from '#wasm/core/groups.ts'
import { Clipped, closedPath, colourOf, dotPath, fillOf, moveTo } from './marks.tsx'
import { SIDE } from './Stage.tsx'

interface GridProps {
  q: number
  outcomes: readonly Outcome[]
  counts: readonly HintCount[]
  tiling: Tiling
}

export function Grid({ q, outcomes, counts, tiling }: GridProps): ReactElement {
  const pad = 0.3 / q
  const scale = SIDE / (1 + 0.1 / q)
  const place = ([x, y]: Vector): Vector => [(x + pad) * scale, SIDE - (y + pad) * scale]
  const radius = Math.min(8, (0.24 * scale) / q)
  const uneven = counts.filter(({ zeros, ones }) => zeros !== ones).map(({ hint }) => `${hint}`)
  const dots = (bit: number): string =>
    outcomes
      .filter((outcome) => outcome.bit === bit)
      .map(({ v, dither }) => dotPath('bob', place(v.map((x) => (x + dither / 2) / q)), radius))
      .join('')
  return (
    <Clipped side={SIDE}>
      {tiling.subCells.map(({ centre, corners, bit }) => (
        <path
          key={`${centre}`}
          d={closedPath(corners.map(place))}
          className="sub-wall"
          {...fillOf(bit)}
        />
      ))}
      <path
        d={tiling.subCells
          .filter(({ hint }) => uneven.includes(`${hint}`))
          .map(({ corners }) => closedPath(corners.map(place)))
          .join('')}
        fill="none"
        stroke="var(--eve)"
        strokeWidth={2.5}
      />
      <path d={dots(1)} fill={colourOf(1)} />
      <path d={dots(0)} fill="var(--surface)" stroke="var(--ink)" strokeWidth={1.2} />
    </Clipped>
  )
}

/** For each hint, its zeros to the left and its ones to the right. */
export function Balance({ counts }: { counts: readonly HintCount[] }): ReactElement {
  const row = (SIDE - 20) / counts.length
  const unit = 112 / Math.max(...counts.flatMap(({ zeros, ones }) => [zeros, ones]))
  return (
    <g transform={moveTo([SIDE / 2, 0])}>
      <g fontWeight={600} transform={moveTo([0, 12])}>
        <text x={-80}>○ give 0</text>
        <text fill="var(--public)">hint</text>
        <text x={80}>● give 1</text>
      </g>
      {counts.map(({ hint, zeros, ones }, i) => (
        <g key={`${hint}`} transform={moveTo([0, 20 + (i + 0.5) * row])}>
          <text dy="0.35em" fill="var(--public)" fontWeight={550}>
            {hint.join(',')}
          </text>
          {[zeros, ones].map((count, bit) => {
            const [side, even] = [bit ? 1 : -1, Math.min(zeros, ones)]
            const bar = (from: number, to: number): string =>
              `M${side * (22 + from * unit)} -8H${side * (22 + to * unit)}v16H${side * (22 + from * unit)}z`
            return (
              <g key={side}>
                <path d={bar(0, even)} fill={colourOf(bit)} fillOpacity={0.55} />
                <path d={bar(even, count)} fill="var(--eve)" />
                <text
                  x={side * (28 + count * unit)}
                  dy="0.35em"
                  textAnchor={bit ? 'start' : 'end'}
                  fill={count > even ? 'var(--eve)' : 'var(--muted)'}
                  fontWeight={count > even ? 750 : 400}
                >
                  {count}
                </text>
              </g>
            )
          })}
        </g>
      ))}
    </g>
  )
}
