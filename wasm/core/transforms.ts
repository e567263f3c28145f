/** The transform stage by stage, and the definitions that it shortens. See core/transforms.h. */
import type { Core } from './core.ts'
import type { Pointer } from './module.ts'
import type { Parameters } from './scheme.ts'

export type Ring = Pick<Parameters, 'n' | 'q' | 'root'>

const KINDS = ['cooley-tukey', 'gentleman-sande', 'twist', 'divide'] as const
export type Butterfly = (typeof KINDS)[0 | 1]

/** Cooley-Tukey reads bit-reversed order and writes natural order; Gentleman-Sande, the reverse. */
export interface Plan {
  readonly butterfly: Butterfly
  readonly isInverse: boolean
  /** Gives the transform for X^n − 1. */
  readonly omitsTwist?: boolean
}

/** What the key exchange runs. */
export const FORWARD: Plan = { butterfly: 'cooley-tukey', isInverse: false }
export const INVERSE: Plan = { butterfly: 'gentleman-sande', isInverse: true }

export interface Stage {
  readonly kind: 'input' | (typeof KINDS)[number]
  /** Between the two entries of a butterfly, or 0. */
  readonly span: number
  readonly values: Int16Array
  /** The constant that each entry met, or 0. A butterfly's stands at its second entry. */
  readonly factors: Int16Array
}

export interface Tally {
  readonly multiplications: number
  readonly additions: number
}

export interface Terms {
  /** x[j] · point^j */
  readonly terms: Int16Array
  readonly evenSum: number
  readonly oddSum: number
}

/** The most that an unsigned 16-bit word holds. */
export const WORD_LIMIT = 0xffff

export interface LazyLayer {
  readonly reduces: boolean
  /** The layer's results, before they are cut to 16 bits or reduced. */
  readonly formed: Uint32Array
  /** No input could form more. */
  readonly bound: number
  /** Entries that now differ mod q from those of the exact transform. */
  readonly wrong: number
}

interface Exports {
  stageValuesAt(): Pointer
  stageFactorsAt(): Pointer
  stageKind(): number
  stageSpan(): number
  otherPolyAt(): Pointer
  operationTallyAt(): Pointer
  lazyFormedAt(): Pointer
  lazyBound(): number
  lazyWrong(): number
  runStage(ring: Pointer, kind: number, inverse: boolean, cyclic: boolean, index: number): number
  reverseOrder(ring: Pointer): void
  evaluateTerms(ring: Pointer, point: number): void
  multiplyEntries(ring: Pointer): void
  schoolbook(ring: Pointer): void
  startLazily(ring: Pointer): void
  followLazily(ring: Pointer, reducesSums: boolean): void
}

/** n whole numbers, taken mod q. */
export type Poly = ArrayLike<number>

export class Transforms {
  readonly ring: Ring
  private readonly exports: Exports

  constructor(
    private readonly core: Core,
    { n, q, root }: Ring,
  ) {
    this.ring = { n, q, root }
    this.exports = core.wasm.exportsAs<Exports>()
  }

  /** The input, and then the state after each stage, as they lie in memory. */
  stages(plan: Plan, input: Poly): Stage[] {
    const { exports } = this
    const ring = this.load(input)
    const factors = new Int16Array(this.ring.n)
    const stages: Stage[] = [{ kind: 'input', span: 0, values: this.values(), factors }]
    while (this.runStage(ring, plan, stages.length - 1)) {
      stages.push({
        kind: KINDS[exports.stageKind()],
        span: exports.stageSpan(),
        values: this.values(),
        factors: this.read(exports.stageFactorsAt()),
      })
    }
    return stages
  }

  /** The layers of butterflies in 16-bit words. `reduces` counts them from 0. */
  lazyLayers(plan: Plan, input: Poly, reduces: readonly boolean[]): LazyLayer[] {
    const { exports } = this
    const ring = this.load(input)
    const layers: LazyLayer[] = []
    exports.startLazily(ring)
    for (let index = 0; this.runStage(ring, plan, index); index++) {
      const isReduced = reduces[layers.length] ?? true
      exports.followLazily(ring, isReduced)
      if (exports.stageSpan() === 0) continue
      layers.push({
        reduces: isReduced,
        formed: this.core.wasm.uint32s(exports.lazyFormedAt(), this.ring.n).slice(),
        bound: exports.lazyBound(),
        wrong: exports.lazyWrong(),
      })
    }
    return layers
  }

  /** Entry i moves to the index whose bits are those of i, backwards. */
  reversed(poly: Poly): Int16Array {
    this.exports.reverseOrder(this.load(poly))
    return this.values()
  }

  termsAt(x: Poly, point: number): Terms {
    this.exports.evaluateTerms(this.load(x), point)
    const [evenSum, oddSum] = this.read(this.exports.otherPolyAt())
    return { terms: this.values(), evenSum, oddSum }
  }

  multiplyEntries(x: Poly, y: Poly): Int16Array {
    this.exports.multiplyEntries(this.load(x, y))
    return this.values()
  }

  schoolbook(x: Poly, y: Poly): Int16Array {
    this.exports.schoolbook(this.load(x, y))
    return this.read(this.exports.stageFactorsAt())
  }

  /** Adds to the result of `work` the operations that the core did for it. */
  tallied<T extends object>(work: () => T): T & Tally {
    const counts = this.core.wasm.uint32s(this.exports.operationTallyAt(), 2).fill(0)
    return { ...work(), multiplications: counts[0], additions: counts[1] }
  }

  private runStage(ring: Pointer, plan: Plan, index: number): boolean {
    const { butterfly, isInverse, omitsTwist = false } = plan
    return this.exports.runStage(ring, KINDS.indexOf(butterfly), isInverse, omitsTwist, index) > 0
  }

  /** Has the core check the ring, fills its buffers, and returns the ring. */
  private load(...polys: Poly[]): Pointer {
    const { n, q } = this.ring
    this.core.custom({ ...this.ring, method: 'encode', k: 1, group: 4, compressedBits: 1 })
    const places = [this.exports.stageValuesAt(), this.exports.otherPolyAt()]
    for (const [index, poly] of polys.entries()) {
      if (poly.length !== n) throw new Error(`Expected ${n} coefficients, but got ${poly.length}.`)
      const buffer = this.core.wasm.int16s(places[index], n)
      for (let i = 0; i < n; i++) buffer[i] = ((poly[i] % q) + q) % q
    }
    return this.core.wasm.exports.customAt()
  }

  private values(): Int16Array {
    return this.read(this.exports.stageValuesAt())
  }

  private read(at: Pointer): Int16Array {
    return this.core.wasm.int16s(at, this.ring.n).slice()
  }
}
