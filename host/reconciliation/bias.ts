/** Every point of a small square, counted: how far from even are the key bits? */
import type { Groups, Vector } from '#wasm/core/groups.ts'
import { everyVector } from './vectors.ts'

export interface Outcome {
  readonly v: Vector
  readonly dither: number
  readonly hint: Vector
  readonly bit: number
}

export interface HintCount {
  readonly hint: Vector
  readonly zeros: number
  readonly ones: number
}

export function everyOutcome(groups: Groups, q: number, dither: number): Outcome[] {
  const values = [...Array(q).keys()]
  return everyVector([values, values]).map((v) => {
    const hint = groups.hint(q, v, dither)
    return { v, dither, hint, bit: groups.rec(q, v, hint).bit }
  })
}

export function countByHint(outcomes: readonly Outcome[]): HintCount[] {
  return everyVector(Array(2).fill([0, 1, 2, 3])).map((hint) => {
    const sent = outcomes.filter((each) => each.hint.every((digit, j) => digit === hint[j]))
    const ones = sent.filter(({ bit }) => bit).length
    return { hint, zeros: sent.length - ones, ones }
  })
}

/** Eve hears the hint, and guesses the bit that more of its points give. */
export const rightGuesses = (counts: readonly HintCount[]): number =>
  counts.reduce((sum, { zeros, ones }) => sum + Math.max(zeros, ones), 0)
