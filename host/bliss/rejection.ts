/** Watches the signer's rejection step: where each attempt's z lies along its secret shift v. */
import type { Core } from '#wasm/core/core.ts'
import { type ChiSquare, chiSquare, normalTails } from '../statistics/chi-square.ts'
import type { Level } from './levels.ts'

export interface RejectionBin {
  readonly from: number
  readonly to: number
  readonly attempts: number
  readonly published: number
  /** Its chance under the Gaussian that involves no key. */
  readonly chance: number
}

export interface RejectionReport {
  readonly level: Level
  readonly attempts: number
  readonly published: number
  /** The mean of |v|. */
  readonly shift: number
  readonly bins: readonly RejectionBin[]
  /** Against the Gaussian that involves no key. */
  readonly fits: Readonly<Record<'attempts' | 'published', ChiSquare | null>>
}

/** In deviations. The outermost bins take whatever lies beyond. */
const REACH = 4.5
const BINS = 27
const WORDS_AN_ATTEMPT = 3

const normalBelow = (z: number): number => (z < 0 ? normalTails(z) / 2 : 1 - normalTails(z) / 2)

/** It needs a core of its own, whose vault keeps the key between calls. */
export class RejectionStudy {
  private readonly counts = Array.from({ length: BINS }, () => ({ attempts: 0, published: 0 }))
  private attempts = 0
  private shiftSum = 0

  constructor(
    private readonly core: Core,
    readonly level: Level,
    private readonly seed: Uint8Array,
  ) {
    this.run('keygen', seed)
  }

  /** Signs until there are at least `target` attempts, or for about `forMs`. */
  growTo(target: number, forMs = Number.POSITIVE_INFINITY): RejectionReport {
    const deadline = performance.now() + forMs
    while (this.attempts < target && performance.now() < deadline) {
      const coins = Uint8Array.from(this.seed)
      new Uint32Array(coins.buffer)[0] ^= this.attempts
      const words = new Int32Array(this.run('study', coins).buffer)
      for (let at = 0; at < words.length; at += WORDS_AN_ATTEMPT) {
        const [overlap, norm, isAccepted] = words.subarray(at)
        this.count(overlap, Math.sqrt(norm), isAccepted)
      }
    }
    return this.report()
  }

  private run(routine: string, coins: Uint8Array): Uint8Array {
    const name = `${this.level.system}/${routine}`
    return this.core.routines.run({ name, variant: 'tuned', coins }).output
  }

  private count(overlap: number, shift: number, isAccepted: number): void {
    const deviations = overlap / shift / this.level.sigma
    const bin = Math.floor(((deviations + REACH) / (2 * REACH)) * BINS)
    const counts = this.counts[Math.max(0, Math.min(BINS - 1, bin))]
    counts.attempts++
    counts.published += isAccepted
    this.attempts++
    this.shiftSum += shift
  }

  private report(): RejectionReport {
    const { level, attempts } = this
    const edge = (bin: number): number => REACH * ((2 * bin) / BINS - 1)
    const below = (bin: number): number => (bin % BINS === 0 ? bin / BINS : normalBelow(edge(bin)))
    const bins = this.counts.map((counts, bin) => ({
      ...counts,
      from: edge(bin) * level.sigma,
      to: edge(bin + 1) * level.sigma,
      chance: below(bin + 1) - below(bin),
    }))
    const published = bins.reduce((sum, bin) => sum + bin.published, 0)
    const fitOf = (which: 'attempts' | 'published', total: number): ChiSquare | null =>
      chiSquare(bins.map((bin) => ({ observed: bin[which], expected: total * bin.chance })))
    const fits = { attempts: fitOf('attempts', attempts), published: fitOf('published', published) }
    return { level, attempts, published, shift: this.shiftSum / attempts, bins, fits }
  }
}
