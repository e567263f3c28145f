import { memo, type ReactElement } from 'react'
import type { Both } from '#host/reconciliation/scene.ts'
import { AXIS_PAIRS, type Slice } from '#host/reconciliation/slices.ts'
import type { Vector } from '#wasm/core/groups.ts'
import { pressable } from '../../ui/Drawing.tsx'
import { moveTo } from './marks.tsx'
import { SlicePicture } from './SlicePicture.tsx'
import { HEADING, Stage } from './Stage.tsx'

const AXES = ['x', 'y', 'z', 'w']
export const CUT_NAMES = ['with Bob', ...AXIS_PAIRS.map(([i, j]) => `${AXES[i]}, ${AXES[j]}`)]
const THUMB = 64

interface CutsProps {
  slices: readonly Slice[]
  at: Both<Vector>
  chosen: number
  onChoose(cut: number): void
}

/** Small pictures of each slice, to choose from. */
export const Cuts = memo(
  ({ slices, at, chosen, onChoose }: CutsProps): ReactElement => (
    <Stage
      interactive
      title="Other planes"
      subtitle="Each holds Alice"
      label="Slices to choose from"
      leastWidth={2 * THUMB + 20}
    >
      {(width) =>
        slices.map((slice, cut) => {
          const [column, row] = cut === 0 ? [0.5, 0] : [(cut + 1) % 2, (cut + 1) >> 1]
          const corner = [width / 2 + (column - 1) * (THUMB + 12) + 6, HEADING + row * 95]
          const name = CUT_NAMES[cut]
          return (
            <g
              key={name}
              transform={moveTo(corner)}
              {...pressable(`Slice: ${name}`, () => onChoose(cut), cut === chosen)}
            >
              <SlicePicture slice={slice} points={at} side={THUMB} hasSubCell={false} />
              <rect className="thumb" x={-2} y={-2} width={THUMB + 4} height={THUMB + 4} rx={4} />
              <text x={THUMB / 2} y={THUMB + 19} fontWeight={cut === chosen ? 700 : 400}>
                {name}
              </text>
            </g>
          )
        })
      }
    </Stage>
  ),
)
