import { memo, type ReactElement } from 'react'
import { type Polygon, placeOn } from '#host/reconciliation/cells.ts'
import type { Both } from '#host/reconciliation/scene.ts'
import { SLICE_REACH, type Slice } from '#host/reconciliation/slices.ts'
import { plus, times } from '#host/reconciliation/vectors.ts'
import type { Vector } from '#wasm/core/groups.ts'
import { BitName, Clipped, closedPath, fillOf, Marker, Pair, ROLES } from './marks.tsx'

/** Smaller pictures than this go without names. */
const ROOMY = 150

const areaOf = (corners: Polygon): number =>
  corners.reduce((sum, [x, y], i) => {
    const [nextX, nextY] = corners[(i + 1) % corners.length]
    return sum + (x * nextY - nextX * y) / 2
  }, 0)

const middleOf = (corners: Polygon): Vector => times(corners.reduce(plus), 1 / corners.length)

interface Props {
  slice: Slice
  /** The points that lie in the plane. */
  points: Partial<Both<Vector>>
  side: number
  hasSubCell: boolean
}

/** A plane's cut through the cells, in a square whose origin is its top left corner. */
export const SlicePicture = memo(({ slice, points, side, hasSubCell }: Props): ReactElement => {
  const scale = side / (2 * SLICE_REACH)
  const place = ([x, y]: Vector): Vector => [side / 2 + x * scale, side / 2 - y * scale]
  const pathOf = (corners: Polygon): string => closedPath(corners.map(place))
  const [bob, alice] = ROLES.map((who) => points[who] && place(placeOn(slice.plane, points[who])))
  const isRoomy = side > ROOMY
  // A cell in the middle is named below the sub-cell, clear of Bob.
  const nameAt = (middle: Vector): Vector => (Math.hypot(...middle) < 0.2 ? [0, -0.3] : middle)
  const lone = bob ?? alice
  return (
    <Clipped side={side}>
      {slice.cells.map(({ centre, corners, bit }) => (
        <g key={`${centre}`}>
          <path d={pathOf(corners)} className="sub-wall" data-bit={bit} {...fillOf(bit)} />
          {isRoomy && areaOf(corners) > 0.07 && (
            <BitName at={place(nameAt(middleOf(corners)))} bit={bit} size={side / 12} />
          )}
        </g>
      ))}
      <path d={pathOf(slice.home)} fill="none" className={isRoomy ? 'wall' : 'thin-wall'} />
      {hasSubCell && isRoomy && (
        <g className="sent">
          <path d={pathOf(slice.subCell)} fill="var(--public)" fillOpacity={0.16} />
        </g>
      )}
      {bob && alice && isRoomy ? (
        <Pair at={{ bob, alice }} size={6} />
      ) : (
        lone && (
          <Marker
            who={alice ? 'alice' : 'bob'}
            at={alice ?? lone}
            size={isRoomy ? 6 : 3.5}
            awayFrom={isRoomy ? [side / 2, side / 2] : undefined}
          />
        )
      )}
    </Clipped>
  )
})
