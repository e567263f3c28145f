/** The run's noise polynomials, and the bits behind one of them. */
import { useCallback } from 'react'
import { walkOf } from '#host/samplers/lessons.ts'
import type { Snapshot } from '../../lab/types.ts'
import { useComputed } from '../../ui/hooks.ts'
import { sampling } from './sampling.ts'

export const NOISE_NAMES = ['e2', 's', 'e', 's1', 'e1'] as const
export type NoiseName = (typeof NOISE_NAMES)[number]

export const NOISES = {
  e2: { symbol: 'e″', title: "Bob's noise e″", side: 'b', tag: 2 },
  s: { symbol: 's', title: "Alice's secret s", side: 'a', tag: 0 },
  e: { symbol: 'e', title: "Alice's noise e", side: 'a', tag: 1 },
  s1: { symbol: 's′', title: "Bob's secret s′", side: 'b', tag: 0 },
  e1: { symbol: 'e′', title: "Bob's noise e′", side: 'b', tag: 1 },
} as const

export interface Noise {
  /** Null for a stand-in, when the page knows neither side's coins. */
  readonly name: NoiseName | null
  readonly k: number
  readonly samples: Int16Array
  /** For each sample. */
  readonly bits: readonly Uint8Array[]
}

export const knownNoises = ({ known }: Snapshot): NoiseName[] =>
  NOISE_NAMES.filter((name) => known[NOISES[name].side])

/** The wanted polynomial, or else the first that the page knows. */
export function useNoise(snapshot: Snapshot, wanted: NoiseName): Noise | undefined {
  const compute = useCallback(async (): Promise<Noise> => {
    const { scheme, trace } = snapshot
    const names = knownNoises(snapshot)
    const name = names.includes(wanted) ? wanted : (names.at(0) ?? null)
    const { side, tag } = NOISES[name ?? 's']
    const seed = name ? trace.bytes[`noise_seed_${side}`] : trace.bytes.seed
    const bits = await (await sampling()).bits(seed, tag, scheme)
    const ends = (): Int16Array => Int16Array.from(bits, (each) => walkOf(each)[each.length])
    return { name, k: scheme.k, samples: name ? trace.polys[name] : ends(), bits }
  }, [snapshot, wanted])
  return useComputed(compute)
}
