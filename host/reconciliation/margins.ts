/** Every group of a traced exchange, as each known side decides it. */
import type { Decision, Groups, Vector } from '#wasm/core/groups.ts'
import type { Parameters } from '#wasm/core/scheme.ts'
import type { Trace } from '#wasm/core/trace.ts'
import type { Both } from './scene.ts'
import { filled, minus, wrapped } from './vectors.ts'

export interface GroupMargins {
  readonly values: Partial<Both<Vector>>
  /** The hint, or the compressed coefficients. */
  readonly tail: Vector
  readonly plain: Partial<Both<Decision>>
  /** With the tail's help. Under either method, a perfect 1 is the point 0. */
  readonly helped: Partial<Both<Decision>>
}

export function marginsOf(
  groups: Groups,
  { method, n, q, group, compressedBits }: Parameters,
  polys: Trace['polys'],
): GroupMargins[] {
  const count = n / group
  const { v, v_prime, r, c_compressed } = polys
  return Array.from({ length: count }, (_, i) => {
    const pick = (poly: Int16Array): Vector => filled(group, 0).map((_, j) => poly[i + j * count])
    const values = { bob: v && pick(v), alice: v_prime && pick(v_prime) }
    const tail = pick(method === 'reconcile' ? r : c_compressed)
    const forBoth = (decide: (point: Vector) => Decision): Partial<Both<Decision>> => ({
      bob: values.bob && decide(values.bob),
      alice: values.alice && decide(values.alice),
    })
    function helped(point: Vector): Decision {
      if (method === 'reconcile') return groups.rec(q, point, tail)
      const decision = groups.reveal(q, compressedBits, point, tail)
      return { ...decision, point: wrapped(minus(decision.point, filled(group, q >> 1)), q) }
    }
    return {
      values,
      tail,
      plain: forBoth((point) => groups.rec(q, point)),
      helped: forBoth(helped),
    }
  })
}

export const differ = ({ bob, alice }: Partial<Both<Decision>>): boolean =>
  bob !== undefined && alice !== undefined && bob.bit !== alice.bit
