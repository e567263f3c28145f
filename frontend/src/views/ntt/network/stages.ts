/** A network's parts in words and in tables. */
import {
  indicesTo,
  inputEnd,
  type Network,
  outputEnd,
  type Pair,
  pairsOf,
} from '#host/ntt/network.ts'
import type { Table } from '../../../ui/export.ts'

export interface Placed extends Pair {
  /** The index of its stage. */
  readonly at: number
}

/** In running order. A chosen butterfly is an index into these. */
export const butterfliesOf = ({ stages }: Network): Placed[] =>
  stages.flatMap((stage, at) => pairsOf(stage).map((pair) => ({ ...pair, at })))

/** The input, "layer 1", "twist" and so on. */
export function stageTitles({ stages, plan, ring }: Network): string[] {
  let layer = 0
  const titles = {
    input: 'input',
    twist: plan.isInverse ? 'untwist' : 'twist',
    divide: `÷ ${ring.n}`,
  }
  return stages.map(({ kind }) =>
    kind === 'cooley-tukey' || kind === 'gentleman-sande' ? `layer ${++layer}` : titles[kind],
  )
}

export function networkTable(network: Network): Table {
  const { stages, indices, plan } = network
  const titles = stageTitles(network)
  const ends = { coefficients: 'power of X', values: 'value index' }
  return [
    [
      ends[inputEnd(plan)],
      'input',
      ...titles.slice(1).flatMap((title) => [`${title} factor`, title]),
      ends[outputEnd(plan)],
    ],
    ...indicesTo(network.ring.n).map((row) => [
      indices[inputEnd(plan)][row],
      stages[0].values[row],
      ...stages.slice(1).flatMap(({ factors, values }) => [factors[row] || null, values[row]]),
      indices[outputEnd(plan)][row],
    ]),
  ]
}
