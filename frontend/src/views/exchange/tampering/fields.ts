/** Where u, c and d lie in Bob's message, in bits. */
import type { Parameters } from '#wasm/core/scheme.ts'

const CONFIRMATION_BITS = 256

export interface Field {
  readonly name: 'u' | 'c' | 'd'
  readonly gloss: string
  readonly start: number
  readonly length: number
}

export function fieldsOf({ n, q, compressedBits }: Parameters): Field[] {
  const [u, c] = [n * Math.ceil(Math.log2(q)), n * compressedBits]
  return [
    { name: 'u', gloss: "hides Bob's secret", start: 0, length: u },
    { name: 'c', gloss: 'masked bits', start: u, length: c },
    { name: 'd', gloss: 'a hash of the bits', start: u + c, length: CONFIRMATION_BITS },
  ]
}

export const fieldAt = (fields: readonly Field[], bit: number): Field =>
  fields.findLast(({ start }) => start <= bit) ?? fields[0]
