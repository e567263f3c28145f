/** The core's samplers at work, bit by bit and word by word, and the Gaussian that they replace. */
import type { Core } from '#wasm/core/core.ts'
import { drawBatch, type Watcher } from '#wasm/core/samplers.ts'
import type { Scheme } from '#wasm/core/scheme.ts'
import { binomial, chanceOf, entropyOf, roundedGaussianChance } from './distributions.ts'

const RENYI_ORDER = 9

function drawPortable(
  core: Core,
  entry: string,
  parameter: number,
  seed: Uint8Array,
  watcher?: Watcher,
): Int16Array {
  const batch = drawBatch(core, { entry, parameter, seed, variant: 'portable' }, watcher)
  if (!batch) throw new Error(`The core has no sampler "${entry}".`)
  return batch.samples
}

/** The 2k bits behind each sample of a noise polynomial, one to a byte, in the order read. */
export function bitsOfNoise(
  core: Core,
  seed: Uint8Array,
  tag: number,
  scheme: Scheme,
): Uint8Array[] {
  const { n, k } = scheme
  const stream = core.noiseStream(scheme, seed, tag)
  const bits = new Uint8Array(2 * k * n).map((_, at) => (stream[at >> 3] >> (at & 7)) & 1)
  return Array.from({ length: n }, (_, i) => bits.subarray(2 * k * i, 2 * k * (i + 1)))
}

/** The running total before any bit and after each. A 1 adds in the first half, and then takes away. */
export function walkOf(bits: Uint8Array): number[] {
  const totals = [0]
  for (const [at, bit] of bits.entries())
    totals.push(totals[at] + (at < bits.length / 2 ? bit : -bit))
  return totals
}

export interface Word {
  readonly word: number
  /** The entry of a that it became, or null if it was rejected. */
  readonly entry: { readonly index: number; readonly value: number } | null
}

/** Every word that the core read to make a scheme's a, with its verdict on each. */
export function wordsOfUniform(core: Core, seed: Uint8Array, { n, family }: Scheme): Word[] {
  const read: [word: number, isKept: boolean][] = []
  const entry = family === '2016' ? 'uniform' : 'chunked-uniform'
  const values = drawPortable(core, entry, 0, seed, (verdict, [low, high]) =>
    read.push([low + 256 * high, verdict === 'kept']),
  )
  const words: Word[] = []
  let index = 0
  for (const [word, isKept] of read) {
    if (index === n) break
    words.push({ word, entry: isKept ? { index, value: values[index++] } : null })
  }
  return words
}

export interface Comparison {
  readonly k: number
  readonly rows: readonly { value: number; binomial: number; gaussian: number }[]
  /** Half the sum of the differences in chance. */
  readonly distance: number
  /** Rényi's divergence of order 9, of the binomial from the Gaussian. */
  readonly divergence: number
  readonly entropy: number
}

/** The binomial beside a normal value of the same variance, k/2, rounded to an integer. */
export function compareWithGaussian(k: number): Comparison {
  const [exact, sigma] = [binomial(k), Math.sqrt(k / 2)]
  const reach = Math.ceil(Math.max(1.25 * k, 7 * sigma))
  const rows = Array.from({ length: 2 * reach + 1 }, (_, i) => ({
    value: i - reach,
    binomial: chanceOf(exact, i - reach),
    gaussian: roundedGaussianChance(sigma, i - reach),
  }))
  let [distance, power] = [0, 0]
  for (const row of rows) {
    distance += Math.max(0, row.binomial - row.gaussian)
    power += row.binomial * (row.binomial / row.gaussian) ** (RENYI_ORDER - 1)
  }
  return {
    k,
    rows,
    distance,
    divergence: power ** (1 / (RENYI_ORDER - 1)),
    entropy: entropyOf(exact),
  }
}
