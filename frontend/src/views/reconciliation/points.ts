/** Where a chapter's two points come from: the chosen key bit of the run, or the user's hand. */
import { useMemo, useState } from 'react'
import { bitAt } from '#host/bytes.ts'
import type { Known, Points } from '#host/reconciliation/scene.ts'
import { plus, wrapped } from '#host/reconciliation/vectors.ts'
import type { Vector } from '#wasm/core/groups.ts'
import type { Snapshot } from '../../lab/types.ts'
import { integerParam, KEY_BITS, type Param, useKeyBit, useParam } from '../../state/params.ts'

export interface Source {
  readonly known: Known
  readonly dither: number
  /** Where the points come from, in words. */
  readonly origin: string
  /** They come from a private run, so no file or link may hold them. */
  readonly isSecret: boolean
}

export const MAGNIFY = integerParam('times', 1, 0, 16)

export const exampleOf = (d: number): Points => ({
  bob: [900, 4300, 7100, 10300].slice(0, d),
  error: [420, -310, 150, 530].slice(0, d),
})

const placed = (q: number, { bob, error }: Points): Known => ({
  bob: wrapped(bob, q),
  alice: wrapped(plus(bob, error), q),
})

/** The bit's own coefficients. Where it has too few, the rest are another group's. */
const coefficientsFor = (n: number, bit: number, d: number): number[] =>
  Array.from({ length: d }, (_, j) =>
    j * KEY_BITS < n ? bit + j * KEY_BITS : ((bit + 1) % KEY_BITS) + j * KEY_BITS - n,
  )

function fromRun({ run, scheme, trace }: Snapshot, bit: number, example: Points): Source {
  const { v, v_prime, r } = trace.polys
  const dither = trace.bytes.dither ? bitAt(trace.bytes.dither, bit) : 0
  if (!v && !v_prime) {
    const origin = 'An example: this private run shows neither side.'
    return { known: placed(scheme.q, example), dither, origin, isSecret: false }
  }
  const d = example.bob.length
  const indices = coefficientsFor(scheme.n, bit, d)
  const pick = (poly?: Int16Array): Vector | undefined => poly && indices.map((i) => poly[i])
  const hint = d === scheme.group ? pick(r) : undefined
  const what =
    d === scheme.group ? `Key bit ${bit}` : `Coefficient${d > 1 ? 's' : ''} ${indices.join(', ')}`
  const hidden = !v_prime
    ? " Alice's point is private: a stand-in lies on Bob's."
    : !v
      ? ` Bob's point is private: a stand-in lies ${hint ? 'where his hint points' : "on Alice's"}.`
      : ''
  const known = { bob: pick(v), alice: pick(v_prime), hint }
  return {
    known,
    dither,
    origin: `${what} of this ${scheme.name} run.${hidden}`,
    isSecret: !run.coins,
  }
}

/** The example sets the dimension, and stands in if the run shows neither side. */
export function useRunPoints(snapshot: Snapshot, example: Points): Source {
  const [bit] = useKeyBit()
  return useMemo(() => fromRun(snapshot, bit, example), [snapshot, bit, example])
}

/** Points moved by hand. They last until another key bit is chosen. */
interface Moved extends Points {
  readonly bit: number
}

export type MovedParam = Param<Moved | null> & { readonly initial: Moved }

/** Written BIT:BOB…:ERROR…, or "run". A chapter opens on its example. */
export function movedParam(name: string, example: Points): MovedParam {
  const d = example.bob.length
  return {
    name,
    initial: { bit: 0, ...example },
    expects: `"run", or ${2 * d + 1} whole numbers with colons between them`,
    parse(text) {
      if (text === 'run') return null
      if (!new RegExp(`^\\d{1,3}(:-?\\d{1,5}){${2 * d}}$`).test(text)) return undefined
      const [bit, ...numbers] = text.split(':').map(Number)
      return { bit, bob: numbers.slice(0, d), error: numbers.slice(d) }
    },
    format: (moved) => (moved ? [moved.bit, ...moved.bob, ...moved.error].join(':') : 'run'),
  }
}

export interface Movable extends Source {
  /** The points as last placed, which the picture may not show yet. Null if they follow the run. */
  readonly moved: Points | null
  move(points: Points): void
  followRun(): void
}

export function useMovablePoints(snapshot: Snapshot, param: MovedParam): Movable {
  const [bit] = useKeyBit()
  const [saved, save] = useParam(param)
  const run = useRunPoints(snapshot, param.initial)
  // Points dragged from a secret still tell of it, so they stay out of the address.
  const [unsaved, keep] = useState<Moved & { from: Source }>()
  const linked = saved?.bit === bit ? saved : null
  const moved = linked ?? (unsaved?.from === run ? unsaved : null)
  const isSecret = run.isSecret && !linked
  const { q } = snapshot.scheme
  const known = useMemo(() => (moved ? placed(q, moved) : run.known), [q, moved, run])
  const byHand =
    moved === param.initial ? 'These points are an example.' : 'These points are placed by hand.'
  return {
    known,
    dither: moved ? 0 : run.dither,
    origin: moved ? byHand : run.origin,
    isSecret,
    moved,
    move({ bob, error }) {
      const next = { bit, bob: bob.map(Math.round), error: error.map(Math.round) }
      if (isSecret) keep({ ...next, from: run })
      else save(next)
    },
    followRun() {
      keep(undefined)
      save(null)
    },
  }
}
