/** One group as both sides hold it, and what the core makes of it. */
import type { Decision, Groups, Vector } from '#wasm/core/groups.ts'
import type { Role } from '../runs/run.ts'
import { filled, minus, plus, shortest, times, wrapped } from './vectors.ts'

export type Both<T> = Readonly<Record<Role, T>>

export interface Points {
  readonly bob: Vector
  /** Alice's point less Bob's. */
  readonly error: Vector
}

/** What a run tells of a group. A private run leaves out one side, or both. */
export interface Known extends Partial<Both<Vector>> {
  readonly hint?: Vector
}

export interface Scene extends Points {
  readonly q: number
  readonly alice: Vector
  readonly hint: Vector
  readonly plain: Both<Decision>
  readonly hinted: Both<Decision>
}

/** From the centre of its cell to the point that was rounded. */
export const offCentre = (q: number, { point, bit }: Decision): Vector =>
  shortest(minus(point, filled(point.length, bit ? 0 : q / 2)), q)

/** How far the sum of distances is from the limit: upwards for a 1, downwards for a 0. */
export const leanOf = ({ limit, distance }: Decision): number => limit - distance

/**
 * An unknown side gets a stand-in. Given the hint, Bob's is the centre of the sub-cell that Alice
 * takes him to be in. Otherwise it lies on the known point.
 */
export function pointsFrom(groups: Groups, q: number, known: Known): Points {
  const alice = known.alice ?? known.bob
  if (!alice) throw new Error('Neither point is known.')
  const guess = known.hint && minus(alice, offCentre(q, groups.rec(q, alice, known.hint)))
  const bob = known.bob ?? wrapped((guess ?? alice).map(Math.round), q)
  return { bob, error: shortest(minus(alice, bob), q) }
}

export const magnified = ({ bob, error }: Points, factor: number): Points => ({
  bob,
  error: times(error, factor).map(Math.round),
})

export function sceneOf(groups: Groups, q: number, { bob, error }: Points, dither: number): Scene {
  const alice = wrapped(plus(bob, error), q)
  const hint = groups.hint(q, bob, dither)
  const decide = (using?: Vector): Both<Decision> => ({
    bob: groups.rec(q, bob, using),
    alice: groups.rec(q, alice, using),
  })
  return { q, bob, alice, error, hint, plain: decide(), hinted: decide(hint) }
}

export const agree = ({ bob, alice }: Both<Decision>): boolean => bob.bit === alice.bit

/** The first and last of a row of values. */
export type Span = readonly [first: number, last: number]

/** In one dimension, each of Bob's q values from which this error flips the bit. */
export function dangerSpans(
  groups: Groups,
  q: number,
  error: number,
  dither: number,
): Record<'plain' | 'hinted', Span[]> {
  const spans = { plain: [] as Span[], hinted: [] as Span[] }
  for (let value = 0; value < q; value++) {
    const scene = sceneOf(groups, q, { bob: [value], error: [error] }, dither)
    for (const method of ['plain', 'hinted'] as const) {
      if (agree(scene[method])) continue
      const continued = spans[method].at(-1)?.[1] === value - 1 ? spans[method].pop() : undefined
      spans[method].push([continued?.[0] ?? value, value])
    }
  }
  return spans
}

/** The Simple schemes' way with the same points. */
export interface Encoding extends Points {
  readonly q: number
  readonly alice: Vector
  readonly bit: number
  readonly encoded: Vector
  readonly sum: Vector
  readonly compressed: Vector
  /** Every value that decompression can give. */
  readonly marks: Vector
  readonly decoded: Decision
}

export function encodingOf(
  groups: Groups,
  q: number,
  { bob, error }: Points,
  bit: number,
  width: number,
): Encoding {
  const alice = wrapped(plus(bob, error), q)
  const { sum, compressed } = groups.conceal(q, width, bob, bit)
  const encoded = groups.conceal(q, width, times(bob, 0), bit).sum
  const marks = Array.from({ length: 2 ** width }, (_, t) => groups.decompress(q, width, t))
  const decoded = groups.reveal(q, width, alice, compressed)
  return { q, bob, alice, error, bit, encoded, sum, compressed, marks, decoded }
}
