/** The core's decisions about one group: the 1, 2 or 4 coefficients that carry a key bit. */
import type { Core } from './core.ts'
import type { Pointer } from './module.ts'

/** See groups.c. */
interface Exports {
  groupAt(): Pointer
  groupHint(q: number, d: number, dither: number): void
  groupRec(q: number, d: number): number
  groupConceal(q: number, d: number, width: number, bit: number): void
  groupReveal(q: number, d: number, width: number): number
  decompress(q: number, width: number, t: number): number
}

/** One number for each coefficient of a group. */
export type Vector = readonly number[]

export interface Decision {
  readonly bit: number
  /** What was rounded, in [0, q): the group less the hinted point, or less what Bob sent. */
  readonly point: Vector
  /** The coefficients' distances from a perfect 1, added up. */
  readonly distance: number
  /** A distance below this gives 1. */
  readonly limit: number
}

const [V, TAIL, RESULT, NORM, LIMIT, WORDS] = [0, 4, 8, 12, 13, 14]

/** Coefficients are whole numbers in [0, q), for an odd q below 16384. */
export class Groups {
  private readonly exports: Exports
  private readonly words: Uint32Array

  constructor({ wasm }: Core) {
    this.exports = wasm.exportsAs<Exports>()
    this.words = wasm.uint32s(this.exports.groupAt(), WORDS)
  }

  /** HelpRec. */
  hint(q: number, v: Vector, dither: number): Vector {
    this.words.set(v, V)
    this.exports.groupHint(q, v.length, dither)
    return this.read(TAIL, v)
  }

  /** Rec. With no hint it corrects nothing, which is plain rounding. */
  rec(q: number, v: Vector, hint: Vector = v.map(() => 0)): Decision {
    this.words.set(v, V)
    this.words.set(hint, TAIL)
    return this.decision(this.exports.groupRec(q, v.length), v, 8)
  }

  /** Encode, add to v, and compress to `width` bits a coefficient. */
  conceal(q: number, width: number, v: Vector, bit: number): { sum: Vector; compressed: Vector } {
    this.words.set(v, V)
    this.exports.groupConceal(q, v.length, width, bit)
    return { sum: this.read(RESULT, v), compressed: this.read(TAIL, v) }
  }

  /** Decompress, subtract from v, and decode. */
  reveal(q: number, width: number, v: Vector, compressed: Vector): Decision {
    this.words.set(v, V)
    this.words.set(compressed, TAIL)
    return this.decision(this.exports.groupReveal(q, v.length, width), v, 1)
  }

  decompress(q: number, width: number, compressed: number): number {
    return this.exports.decompress(q, width, compressed)
  }

  private read(at: number, like: Vector, unit = 1): Vector {
    return like.map((_, j) => this.words[at + j] / unit)
  }

  private decision(bit: number, v: Vector, unit: number): Decision {
    const [distance, limit] = [this.words[NORM] / unit, this.words[LIMIT] / unit]
    return { bit, point: this.read(RESULT, v, unit), distance, limit }
  }
}
