/** One product in the ring, by both routes. */
import type { Core } from '#wasm/core/core.ts'
import {
  FORWARD,
  INVERSE,
  type Plan,
  type Poly,
  type Ring,
  type Tally,
  Transforms,
} from '#wasm/core/transforms.ts'
import { type Network, networkOf, outputOf, powersOfRoot } from './network.ts'

export interface Route {
  readonly x: Network
  readonly y: Network
  readonly back: Network
  readonly product: Int16Array
}

export interface Products {
  readonly ring: Ring
  readonly schoolbook: Tally & { readonly product: Int16Array }
  readonly ntt: Tally & Route
}

/** Two transforms, a product entry by entry, and an inverse transform. */
export function productByNtt(
  transforms: Transforms,
  x: Poly,
  y: Poly,
  [forward, inverse]: readonly [Plan, Plan] = [FORWARD, INVERSE],
): Route {
  const [ofX, ofY] = [x, y].map((poly) => networkOf(transforms, forward, poly))
  const values = transforms.multiplyEntries(outputOf(ofX), outputOf(ofY))
  const back = networkOf(transforms, inverse, values)
  return { x: ofX, y: ofY, back, product: outputOf(back) }
}

export const bothProducts = (transforms: Transforms, x: Poly, y: Poly): Products => ({
  ring: transforms.ring,
  schoolbook: transforms.tallied(() => ({ product: transforms.schoolbook(x, y) })),
  ntt: transforms.tallied(() => productByNtt(transforms, x, y)),
})

export interface Cost {
  readonly n: number
  readonly schoolbook: Tally
  readonly ntt: Tally
}

const tallyOf = ({ multiplications, additions }: Tally): Tally => ({ multiplications, additions })

/** Counts a product by each route at every size from 8 to the ring's own. */
export function costsUpTo(core: Core, largest: Ring): Cost[] {
  const powers = powersOfRoot(new Transforms(core, largest))
  const costs: Cost[] = []
  for (let n = 8; n <= largest.n; n *= 2) {
    const transforms = new Transforms(core, { n, q: largest.q, root: powers[largest.n / n] })
    const { schoolbook, ntt } = bothProducts(transforms, powers.slice(0, n), powers.slice(-n))
    costs.push({ n, schoolbook: tallyOf(schoolbook), ntt: tallyOf(ntt) })
  }
  return costs
}
