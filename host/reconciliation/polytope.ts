/** The 24-cell: the points of four dimensions that are nearer to 0 than to the rest of the lattice. */
import type { Vector } from '#wasm/core/groups.ts'
import { dot, everyVector, minus } from './vectors.ts'

/** In units of q: two coordinates are ±½, and two are 0. */
export const VERTICES: readonly Vector[] = everyVector(Array(4).fill([-0.5, 0, 0.5])).filter(
  (point) => dot(point, point) === 0.5,
)

const INDICES = [...VERTICES.keys()]

/** The later vertices that an edge joins to this one. An edge is as long as the radius. */
const joinedTo = (i: number): number[] =>
  INDICES.filter((j) => {
    const edge = minus(VERTICES[i], VERTICES[j])
    return j > i && dot(edge, edge) === 0.5
  })

export const EDGES: readonly Vector[] = INDICES.flatMap((i) => joinedTo(i).map((j) => [i, j]))

export const TRIANGLES: readonly Vector[] = EDGES.flatMap(([i, j]) =>
  joinedTo(j)
    .filter((k) => joinedTo(i).includes(k))
    .map((k) => [i, j, k]),
)

/** In degrees. The first two are ordinary turns; the last mixes in the fourth axis. */
export type Angles = readonly [yaw: number, pitch: number, fourth: number]

function turned(point: Vector, i: number, j: number, degrees: number): Vector {
  const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)]
  return point.with(i, cos * point[i] - sin * point[j]).with(j, sin * point[i] + cos * point[j])
}

/** The first two coordinates of the result are the point's shadow, and the third its depth. */
export const rotated = (point: Vector, [yaw, pitch, fourth]: Angles): Vector =>
  turned(turned(turned(point, 0, 3, fourth), 0, 2, yaw), 1, 2, pitch)
