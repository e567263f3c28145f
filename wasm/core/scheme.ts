/** How seeds are expanded and the key is derived, in the order of hs_family. */
export const FAMILIES = ['2016', 'nist-cpa', 'nist-cca'] as const
export type Family = (typeof FAMILIES)[number]

/** Polynomials live in Z_q[X]/(X^n + 1). */
export interface Parameters {
  /** Bob either sends a hint and both sides round, or hides bits of his choice. */
  readonly method: 'reconcile' | 'encode'
  readonly n: number
  readonly q: number
  /** root^n = −1 mod q */
  readonly root: number
  /** Noise is centred binomial, with variance k/2. */
  readonly k: number
  /** D, the coefficients that carry one key bit. */
  readonly group: number
  readonly compressedBits: number
  /** The default is 2016. */
  readonly family?: Family
}

export interface Sizes {
  readonly coinsA: number
  readonly coinsB: number
  readonly msgA: number
  readonly msgB: number
}

export interface Scheme extends Parameters {
  readonly name: string
  readonly family: Family
  readonly bytes: Sizes
}

export const SEED_BYTES = 32
export const KEY_BYTES = 32
export const FINGERPRINT_BYTES = 8

const FIELD_NAMES: Record<keyof Sizes, string> = {
  coinsA: 'coins_a',
  coinsB: 'coins_b',
  msgA: 'msg_a',
  msgB: 'msg_b',
}

export function checkLength(scheme: Scheme, field: keyof Sizes, value: Uint8Array): void {
  const expected = scheme.bytes[field]
  if (value.length !== expected) {
    throw new Error(
      `${scheme.name} needs ${expected} bytes of ${FIELD_NAMES[field]}, but got ${value.length}.`,
    )
  }
}
