/** Makes a failing input as small as it can be, and splits one into parts that pass. */
import type { Judge } from './judge.ts'
import type { Poly } from './subject.ts'

const MAX_PARTS = 64

/** The indices at which an input is not at rest. */
export const supportOf = (input: Poly, rest: number): number[] =>
  [...input.keys()].filter((index) => input[index] !== rest)

/** Puts blocks of entries to rest, from large to small, for as long as the input still fails. */
export function shrink(judge: Judge, failing: Poly, maxRuns: number): Poly {
  const { subject } = judge
  const { rest } = subject
  let [input, runs] = [failing, 0]
  const tryKeeping = (keeps: (index: number) => boolean): boolean => {
    const smaller = input.map((value, index) => (keeps(index) ? value : rest))
    if (smaller.every((value, index) => value === input[index]) || runs++ >= maxRuns) return false
    const fails = judge.check(smaller) !== undefined
    if (fails) input = smaller
    return fails
  }

  if (tryKeeping(() => false)) return input
  // A butterfly's inputs are those with some bits of the index fixed, so halve by each bit first.
  for (let bit = 1; bit < subject.n; bit *= 2) {
    if (!tryKeeping((index) => !(index & bit))) tryKeeping((index) => (index & bit) > 0)
  }
  for (let size = supportOf(input, rest).length; size > 1; ) {
    size = Math.ceil(size / 2)
    const support = supportOf(input, rest)
    for (let at = 0; at < support.length && runs < maxRuns; at += size) {
      const block = new Set(support.slice(at, at + size))
      tryKeeping((index) => !block.has(index))
    }
  }

  const support = supportOf(input, rest)
  const impulse = subject.poly([[support[0], rest + 1]])
  return support.length === 1 && judge.check(impulse) ? impulse : input
}

/** Inputs that each pass and add up to this one, or undefined if that takes too many. */
export function passingParts(judge: Judge, failing: Poly): Poly[] | undefined {
  const { rest } = judge.subject
  const parts: Poly[] = []
  const waiting = [failing]
  for (let whole = waiting.pop(); whole; whole = waiting.pop()) {
    if (parts.length + waiting.length > MAX_PARTS) return undefined
    const support = supportOf(whole, rest)
    const middle = support[support.length >> 1]
    const first = whole.map((value, index) => {
      if (support.length === 1) return rest + Math.trunc((value - rest) / 2)
      return index < middle ? value : rest
    })
    if (supportOf(first, rest).length === 0) return undefined
    for (const part of [first, whole.map((value, index) => value - first[index] + rest)]) {
      if (judge.check(part)) waiting.push(part)
      else parts.push(part)
    }
  }
  return parts
}
