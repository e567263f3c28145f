/** The 65,536 words, cut into rows of q, so that words with the same remainder lie in a column. */
import type { ReactElement, ReactNode } from 'react'
import { grouped } from '#host/peers/describe.ts'

export const WORDS = 2 ** 16
/** A histogram with the same margins lines up under the rows. */
export const MARGINS = { l: 64, r: 12 }

export interface FoldScales {
  readonly q: number
  readonly width: number
  readonly top: number
  readonly row: number
  /** Of them, the last is short. */
  readonly rows: number
  x(word: number): number
  y(word: number): number
}

export function foldScales(q: number, width: number, top: number, height: number): FoldScales {
  const rows = Math.ceil(WORDS / q)
  const row = height / rows
  const x = (word: number): number => MARGINS.l + ((word % q) / q) * (width - MARGINS.l - MARGINS.r)
  const y = (word: number): number => top + row * (Math.floor(word / q) + 0.5)
  return { q, width, top, row, rows, x, y }
}

interface Props {
  scales: FoldScales
  /** Beside the short row. */
  note: string
  isRejecting: boolean
  children?: ReactNode
}

export function Fold({ scales, note, isRejecting, children }: Props): ReactElement {
  const { q, row, rows, x, y } = scales
  return (
    <>
      {Array.from({ length: rows }, (_, i) => i * q).map((first) => {
        const last = Math.min(first + q, WORDS) - 1
        const isShort = last === WORDS - 1
        const colour = isShort ? 'var(--bad)' : 'var(--public)'
        const isDropped = isShort && isRejecting
        return (
          <g key={first}>
            <text
              x={MARGINS.l - 8}
              y={y(first) + 4.5}
              textAnchor="end"
              fill="var(--muted)"
              fontSize={14}
            >
              {first ? `${first > q ? first / q : ''}q` : 0}
            </text>
            <rect
              x={x(first)}
              y={y(first) - row / 2 + 2}
              width={x(last) - x(first)}
              height={row - 4}
              rx={4}
              fill={colour}
              fillOpacity={isDropped ? 0.05 : children ? 0.1 : 0.3}
              stroke={isDropped ? colour : 'none'}
              strokeDasharray="5 3"
            />
            {!children && (
              <text x={x(first) + 8} y={y(first) + 4.5} fontSize={13}>
                {scales.width > 600 && 'Words '}
                {grouped(first)}
                {scales.width > 600 && ` to ${grouped(last)}`}
              </text>
            )}
            {isShort && (
              <text x={x(last) + 10} y={y(first) + 5} fill={colour} fontWeight={600}>
                {note}
              </text>
            )}
          </g>
        )
      })}
      {children}
    </>
  )
}
