/** The transforms and the product that a run lets this side see. */
import type { Trace } from '#wasm/core/trace.ts'
import { FORWARD, INVERSE, type Plan, type Transforms } from '#wasm/core/transforms.ts'
import { networkOf, outputOf } from './network.ts'

export interface RunTransform {
  /** The trace's name for its result. */
  readonly name: string
  readonly title: string
  readonly plan: Plan
  /** As it lay in memory: noise in the order drawn, or values in natural order. */
  readonly input: Int16Array
}

const TITLES: Readonly<Record<string, string>> = {
  s_hat: "Alice's secret s, forward",
  e_hat: "Alice's noise e, forward",
  t_hat: "Bob's secret s′, forward",
  e1_hat: "Bob's noise e′, forward",
  bt: "Bob's b·s′, inverse",
  v_prime: "Alice's v′ = u·s, inverse",
}

/** Anyone can take this one, so even a run with no known secret has something to show. */
const OF_PUBLIC_KEY = 'b'

export const TRANSFORM_NAMES = [...Object.keys(TITLES), OF_PUBLIC_KEY]

export function transformsIn({ layers, polys }: Trace): RunTransform[] {
  const ran = Object.entries(TITLES)
    .filter(([name]) => layers[name])
    .map(([name, title]) => {
      return {
        name,
        title,
        plan: name.endsWith('_hat') ? FORWARD : INVERSE,
        input: layers[name][0],
      }
    })
  const title = 'Public b, inverse (by Eve)'
  return [...ran, { name: OF_PUBLIC_KEY, title, plan: INVERSE, input: polys.b_hat }]
}

export interface RunProduct {
  readonly title: string
  /** Both in the transform's values. */
  readonly factors: readonly [Int16Array, Int16Array]
}

export function productIn({ polys }: Trace): RunProduct {
  if (polys.s_hat) return { title: "Alice's u·s", factors: [polys.u_hat, polys.s_hat] }
  if (polys.t_hat) return { title: "Bob's b·s′", factors: [polys.b_hat, polys.t_hat] }
  return { title: 'The public b·u', factors: [polys.b_hat, polys.u_hat] }
}

export const coefficientsOf = (transforms: Transforms, values: Int16Array): Int16Array =>
  outputOf(networkOf(transforms, INVERSE, values))
