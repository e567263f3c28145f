/** Makes a failing input as small as it can be, and splits one into parts that pass. */
import type { Judge } from './judge.ts'
import type { Poly } from './subject.ts'

const MAX_PARTS = 64
/** Nothing overflows on one input this small. */
export const SMALL_STEP = 8

/** The indices at which an input is not at rest. */
export const supportOf = (input: Poly, rest: number): number[] =>
  [...input.keys()].filter((index) => input[index] !== rest)

/** A failing input, which only gets smaller. */
class Failing {
  runs = 0

  constructor(
    private readonly judge: Judge,
    public input: Poly,
  ) {}

  get support(): number[] {
    return supportOf(this.input, this.judge.subject.rest)
  }

  /** Puts the other entries to rest, if it then still fails. */
  tryKeeping(keeps: (index: number) => boolean): boolean {
    if (this.support.every(keeps)) return false
    this.runs++
    const smaller = this.input.map((value, index) =>
      keeps(index) ? value : this.judge.subject.rest,
    )
    const fails = this.judge.check(smaller) !== undefined
    if (fails) this.input = smaller
    return fails
  }
}

/**
 * Shrinks whichever of the inputs fails on the fewest entries. `bits` are those of an index, with
 * the one that the last layer joins first: halving in that order keeps the earliest fault.
 */
export function shrink(judge: Judge, inputs: Poly[], bits: number[], maxRuns: number): Poly {
  const { subject } = judge
  const { rest } = subject
  if (judge.check(subject.poly())) return subject.poly()
  const halved = inputs
    .filter((input) => judge.check(input))
    .map((input) => new Failing(judge, input))
  for (const one of halved) {
    for (const bit of bits) {
      if (!one.tryKeeping((index) => !(index & bit))) one.tryKeeping((index) => (index & bit) > 0)
    }
  }

  const [failing] = halved.sort((a, b) => a.support.length - b.support.length)
  if (!failing) return inputs[0] // it failed by chance, or by a state that it keeps
  for (let size = failing.support.length; size > 1; ) {
    size = Math.ceil(size / 2)
    const { support } = failing
    for (let at = 0; at < support.length && failing.runs < maxRuns; at += size) {
      const block = new Set(support.slice(at, at + size))
      failing.tryKeeping((index) => !block.has(index))
    }
  }
  const { support, input } = failing
  for (let step = 1; support.length === 1 && step <= SMALL_STEP; step++) {
    const impulse = subject.poly([[support[0], rest + step]])
    if (rest + step <= subject.request.range.high && judge.check(impulse)) return impulse
  }
  return input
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
