import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { Groups } from '#wasm/core/groups.ts'
import { core, Q } from '#wasm/core/tests/fixture.ts'
import { emptyTrace } from '#wasm/core/trace.ts'
import { bitAt } from '../bytes.ts'
import { coinsFromSeed } from '../runs/coins.ts'
import { countByHint, everyOutcome, rightGuesses } from './bias.ts'
import { neighbours, placeOn, pointOn, tilingOf } from './cells.ts'
import { marginsOf } from './margins.ts'
import { EDGES, rotated, TRIANGLES, VERTICES } from './polytope.ts'
import { agree, dangerSpans, encodingOf, pointsFrom, sceneOf } from './scene.ts'
import { aboutHome, axisSlices, SLICE_REACH, sliceThroughBoth } from './slices.ts'
import { dot, everyVector, filled, plus, times, wrapped } from './vectors.ts'

const groups = new Groups(core)
const vector = (d, min, max) => fc.array(fc.integer({ min, max }), { minLength: d, maxLength: d })
const points = (d, reach) =>
  fc.record({ bob: vector(d, 0, Q - 1), error: vector(d, -reach, reach) })
const dither = fc.integer({ min: 0, max: 1 })

/** Whether a point is at least `depth` inside a convex polygon. One on a wall is inside. */
function holds(corners, place, depth = -1e-9) {
  for (let i = 0; i < corners.length; i++) {
    const from = corners[i]
    const to = corners[(i + 1) % corners.length]
    const dx = to[0] - from[0]
    const dy = to[1] - from[1]
    const area = dx * (place[1] - from[1]) - dy * (place[0] - from[0])
    if (area < depth * Math.sqrt(dx * dx + dy * dy) - 1e-15) return false
  }
  return corners.length > 0
}

const cellsAt = (cells, place) => cells.filter(({ corners }) => holds(corners, place))
const nearly = (x) => expect.closeTo(x, 9)

describe('drawn boundaries agree with the core', () => {
  const values = (q) => [...Array(q).keys()]

  test.each([
    [1, Q],
    [2, 17],
    [2, 257],
  ])('at every point of %d dimensions mod %d', (d, q) => {
    const { cells, subCells } = tilingOf(groups, d, 0.2)
    const wrong = []
    const placeOf = (v, shift) => [(v[0] + shift) / q, d === 1 ? 0.5 : (v[1] + shift) / q]
    for (const v of everyVector(Array(d).fill(values(q)))) {
      const [cell, ...others] = cellsAt(cells, placeOf(v, 0))
      if (others.length > 0 || cell.bit !== groups.rec(q, v).bit) wrong.push(v)
      for (const b of [0, 1]) {
        const hint = groups.hint(q, v, b)
        const { bit } = groups.rec(q, v, hint)
        const [subCell, ...more] = cellsAt(subCells, placeOf(v, b / 2))
        if (more.length > 0 || `${subCell.hint}` !== `${hint}` || subCell.bit !== bit) wrong.push(v)
      }
    }
    expect(wrong).toEqual([])
  })

  test('on a grid over each slice of four dimensions', () => {
    const steps = values(41).map((i) => SLICE_REACH * (i / 20.5 - 0.98))
    const grid = everyVector([steps, steps])
    let [checked, inSubCell] = [0, 0]
    const property = fc.property(points(4, 4000), (start) => {
      const { hinted } = sceneOf(groups, Q, start, 0)
      const [at, { bit }] = [aboutHome(Q, hinted), hinted.bob]
      const centre = filled(4, bit ? 0 : 0.5)
      const slices = [sliceThroughBoth(groups, at, bit), ...axisSlices(groups, at.alice, bit)]
      for (const { plane, cells, subCell } of slices) {
        expect(pointOn(plane, placeOn(plane, at.alice))).toEqual(at.alice.map(nearly))
        const aliceIn = cellsAt(cells, placeOn(plane, at.alice)).map((cell) => cell.bit)
        expect(aliceIn).toContain(hinted.alice.bit)
        for (const place of grid) {
          const v = wrapped(times(plus(pointOn(plane, place), centre), Q).map(Math.round), Q)
          const decision = groups.rec(Q, v)
          // Rounding to whole numbers moves each of the four distances by up to ½.
          if (Math.abs(decision.distance - decision.limit) <= 2) continue
          const drawn = new Set(cellsAt(cells, place).map((cell) => cell.bit))
          if (drawn.size !== 1 || !drawn.has(decision.bit)) return false
          checked++
          if (!holds(subCell, place, 1e-3)) continue
          if (groups.hint(Q, v, 0).some((digit) => digit !== 0)) return false
          inSubCell++
        }
      }
      return true
    })
    fc.assert(property, { numRuns: 12 })
    expect(checked).toBeGreaterThan(140_000)
    expect(inSubCell).toBeGreaterThan(500)
  })

  test('the 24-cell has its corners on the walls, and turns rigidly', () => {
    expect([VERTICES.length, EDGES.length, TRIANGLES.length]).toEqual([24, 96, 96])
    for (const vertex of VERTICES) {
      const walls = neighbours(4).filter((step) => dot(step, vertex) === dot(step, step) / 2)
      expect(walls).toHaveLength(6)
      expect(Math.hypot(...rotated(vertex, [20, 50, 70]))).toBeCloseTo(Math.SQRT1_2, 12)
    }
  })
})

test.each([1, 2, 4])('a hint saves any error within its promise in %d dimensions', (d) => {
  const reach = Math.floor((3 * Q) / 16) - 1
  fc.assert(
    fc.property(points(d, reach), dither, (start, b) => agree(sceneOf(groups, Q, start, b).hinted)),
    { numRuns: 2000 },
  )
})

test('plain rounding fails from two arcs as long as the error', () => {
  const { plain, hinted } = dangerSpans(groups, Q, 600, 0)
  expect(plain).toEqual([
    [2473, 3072],
    [8617, 9216],
  ])
  expect(hinted).toEqual([])
  expect(dangerSpans(groups, Q, 2500, 0).hinted.length).toBe(8)
})

test("Bob's stand-in sends the real hint, and takes Alice's bit", () => {
  fc.assert(
    fc.property(points(4, 1500), dither, (start, b) => {
      const { alice, hint, hinted } = sceneOf(groups, Q, start, b)
      const guessed = sceneOf(groups, Q, pointsFrom(groups, Q, { alice, hint }), 0)
      expect([guessed.alice, guessed.hint]).toEqual([alice, hint])
      expect(guessed.hinted.bob.bit).toBe(hinted.alice.bit)
    }),
  )
})

test('the dither leaves Eve a coin toss', () => {
  const ones = (b) => everyOutcome(groups, 17, b).filter(({ bit }) => bit).length
  expect([ones(0), ones(1)]).toEqual([145, 144])
  for (const q of [5, 7, 11, 13, 17, 29]) {
    const [without, shifted] = [0, 1].map((b) => everyOutcome(groups, q, b))
    expect(rightGuesses(countByHint(without))).toBeGreaterThan((q * q) / 2)
    expect(rightGuesses(countByHint([...without, ...shifted]))).toBe(q * q)
  }
})

test.each(core.schemes)('the groups of $name give the bits of a whole exchange', (real) => {
  const scheme = core.custom({ ...real, k: 128 }) // so that some bits differ
  const [trace, coins] = [emptyTrace(), coinsFromSeed(scheme, 'groups')]
  const msgA = core.keygen(scheme, coins.a)
  core.decaps(scheme, core.encaps(scheme, msgA, coins.b, { trace }).msgB, { trace })
  expect(trace.bytes.nu).not.toEqual(trace.bytes.nu_prime)
  for (const [i, { helped, values, tail }] of marginsOf(groups, scheme, trace.polys).entries()) {
    const [bit, aliceBit] = [bitAt(trace.bytes.nu, i), bitAt(trace.bytes.nu_prime, i)]
    expect([helped.bob.bit, helped.alice.bit]).toEqual([bit, aliceBit])
    const start = pointsFrom(groups, Q, values)
    if (scheme.method === 'reconcile') {
      expect(sceneOf(groups, Q, start, bitAt(trace.bytes.dither, i)).hint).toEqual(tail)
    } else {
      const { compressed, decoded } = encodingOf(groups, Q, start, bit, 3)
      expect([compressed, decoded.bit]).toEqual([tail, aliceBit])
    }
  }
})
