import type { ReactElement } from 'react'
import { Drawing } from '../../../ui/Drawing.tsx'
import { widthOf } from './words.ts'

export interface Key {
  readonly label: string
  /** A colour, or a mark drawn round the origin. */
  readonly mark: string | ReactElement
}

const [FONT_SIZE, LINE, MARK, GAP] = [13, 21, 18, 18]

function flowed(keys: readonly Key[], width: number): (Key & { x: number; y: number })[] {
  let [x, y] = [0, 0]
  return keys.map((key) => {
    const length = MARK + widthOf(key.label, FONT_SIZE)
    if (x > 0 && x + length > width) [x, y] = [0, y + LINE]
    const placed = { ...key, x, y }
    x += length + GAP
    return placed
  })
}

/** A drawing of its own, so that it goes into exported pictures. */
export function Legend({ keys }: { keys: readonly Key[] }): ReactElement {
  return (
    <Drawing
      label={`Key: ${keys.map(({ label }) => label).join(', ')}`}
      height={(width) => (flowed(keys, width).at(-1)?.y ?? 0) + LINE + 3}
    >
      {(width) =>
        flowed(keys, width).map(({ label, mark, x, y }) => (
          <g key={label} transform={`translate(${x + 7} ${y + 9})`}>
            {typeof mark === 'string' ? (
              <rect x={-6} y={-6} width={12} height={12} rx={2} fill={mark} />
            ) : (
              mark
            )}
            <text x={11} y={4.5} fontSize={FONT_SIZE}>
              {label}
            </text>
          </g>
        ))
      }
    </Drawing>
  )
}
