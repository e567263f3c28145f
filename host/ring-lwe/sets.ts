/** The two parameter sets of Ring-LWE encryption, an exhibit. See docs/ring-lwe.md. */
import { type Distribution, weighted } from '../samplers/distributions.ts'

export interface ParameterSet {
  readonly name: 'p1' | 'p2'
  readonly title: string
  readonly number: number
  readonly system: string
  readonly n: number
  readonly q: number
  /** Noise x has weight exp(−πx²/s²). */
  readonly s: number
  readonly largestSample: number
}

export const SETS: readonly ParameterSet[] = [
  {
    name: 'p1',
    title: 'P1',
    number: 1,
    system: 'ring-lwe-p1',
    n: 256,
    q: 7681,
    s: 11.32,
    largestSample: 54,
  },
  {
    name: 'p2',
    title: 'P2',
    number: 2,
    system: 'ring-lwe-p2',
    n: 512,
    q: 12289,
    s: 12.18,
    largestSample: 58,
  },
]

export type SetName = ParameterSet['name']

export const setNamed = (name: SetName): ParameterSet => SETS[name === 'p1' ? 0 : 1]

/** One bit for each coefficient. */
export const blockBytes = ({ n }: ParameterSet): number => n / 8

export const noiseOf = ({ s, largestSample }: ParameterSet): Distribution =>
  weighted(-largestSample, largestSample, (x) => Math.exp(-Math.PI * (x / s) ** 2))

/**
 * How far noise has moved a decrypted coefficient from 0 or q/2, whichever stands for its bit.
 * The bit is read wrongly once that exceeds q/4 in size.
 */
export function errorOf({ q }: ParameterSet, value: number, bit: number): number {
  const error = value - (bit * q) / 2
  return error > q / 2 ? error - q : error
}

export const marginOf = ({ q }: ParameterSet, error: number): number => q / 4 - Math.abs(error)
