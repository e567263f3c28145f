/** The four levels of BLISS-B, as in core/bliss_levels.c. */
export interface Level {
  readonly number: number
  readonly system: string
  readonly sigma: number
  /** The ones in a challenge. */
  readonly kappa: number
  /** How many coefficients of f, and of g, are ±1 and ±2. */
  readonly ones: number
  readonly twos: number
}

export const N = 512
export const PUBLIC_KEY_BYTES = 896

export const LEVELS: readonly Level[] = [
  { number: 1, system: 'bliss-b1', sigma: 215, kappa: 23, ones: 154, twos: 0 },
  { number: 2, system: 'bliss-b2', sigma: 107, kappa: 23, ones: 154, twos: 0 },
  { number: 3, system: 'bliss-b3', sigma: 250, kappa: 30, ones: 216, twos: 16 },
  { number: 4, system: 'bliss-b4', sigma: 271, kappa: 39, ones: 231, twos: 31 },
]

export const signatureBytes = ({ kappa }: Level): number => 3 * N + 2 * kappa
