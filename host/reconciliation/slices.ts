/** Planes through a group's corrected points, with the centre of Bob's cell as the origin. */
import type { Decision, Groups, Vector } from '#wasm/core/groups.ts'
import {
  axisPlane,
  type Cell,
  cellsIn,
  FINE,
  outline,
  type Plane,
  type Polygon,
  planeThrough,
  square,
} from './cells.ts'
import { type Both, offCentre } from './scene.ts'
import { filled, minus, plus, shortest, times } from './vectors.ts'

/** How far a slice extends from its middle, in units of q. */
export const SLICE_REACH = 0.76

export interface Slice {
  readonly plane: Plane
  readonly cells: readonly Cell[]
  /** Bob's cell, and the sub-cell at its centre. A plane may miss either. */
  readonly home: Polygon
  readonly subCell: Polygon
}

/** Both points, in units of q from the centre of Bob's cell. */
export function aboutHome(q: number, { bob, alice }: Both<Decision>): Both<Vector> {
  const bobAt = offCentre(q, bob)
  const aliceAt = plus(bobAt, shortest(minus(alice.point, bob.point), q))
  return { bob: times(bobAt, 1 / q), alice: times(aliceAt, 1 / q) }
}

function sliceAlong(groups: Groups, plane: Plane, homeBit: number): Slice {
  const centre = filled(plane.origin.length, 0)
  const window = square(-SLICE_REACH, SLICE_REACH)
  const origin = plus(plane.origin, filled(centre.length, homeBit ? 0 : 0.5))
  return {
    plane,
    cells: cellsIn(groups, { ...plane, origin }, window),
    home: outline(plane, window, centre),
    subCell: outline(plane, window, centre, FINE),
  }
}

/** The one plane that holds the centre and both points. */
export function sliceThroughBoth(groups: Groups, at: Both<Vector>, homeBit: number): Slice {
  const centre = times(at.bob, 0)
  const plane =
    centre.length === 2 ? axisPlane(centre, 0, 1) : planeThrough(centre, at.bob, at.alice)
  return sliceAlong(groups, plane, homeBit)
}

export const AXIS_PAIRS = [
  [0, 1],
  [0, 2],
  [0, 3],
  [1, 2],
  [1, 3],
  [2, 3],
] as const

/** The six planes through a point of four dimensions that run along two axes. */
export const axisSlices = (groups: Groups, point: Vector, homeBit: number): Slice[] =>
  AXIS_PAIRS.map(([i, j]) => sliceAlong(groups, axisPlane(point, i, j), homeBit))
