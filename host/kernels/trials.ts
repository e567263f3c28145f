/** The tests of a transform on one range: random inputs, extreme ones, and then the search. */
import type { Judge } from './judge.ts'
import type { Extremes } from './search.ts'
import type { Poly, Subject } from './subject.ts'
import type { Analysis, Range } from './types.ts'

type Phase = keyof Analysis['tests']

export interface Trials {
  tests: Analysis['tests']
  failure?: { input: Poly; foundBy: Phase }
  outputRange: Range | null
}

/** Work is counted in instructions, not in seconds, so that a verdict is the same anywhere. */
const BUDGET_INSTRUCTIONS = 20_000_000

/** How many runs of a kernel one share of the work allows. */
export const affordable = (instructions: number, least: number, most: number): number =>
  Math.min(Math.max(Math.floor(BUDGET_INSTRUCTIONS / instructions), least), most)

/** The ends of the range: alone, in stripes of every width, and at random. */
function* extremeInputs({ n, random }: Subject, { low, high }: Range, randomOnes: number) {
  const pattern = (isHigh: (at: number) => unknown): Poly =>
    new Float64Array(n).map((_, at) => (isHigh(at) ? high : low))
  for (let stripe = n; stripe >= 1; stripe /= 2) {
    yield pattern((at) => !(at & stripe))
    yield pattern((at) => at & stripe)
  }
  for (let i = 0; i < randomOnes; i++) yield pattern(() => random.below(2))
}

function* splicedInputs(extremes: Extremes, layers: number, rounds: number) {
  for (let round = 0; round < rounds; round++) {
    for (let layer = 0; layer < layers; layer++) {
      for (const sign of [1, -1] as const) {
        const input = extremes.splice(layer, sign, round)
        if (input) yield input
      }
    }
  }
}

/** For a kernel whose inner values cannot be read: a climb on its first output. */
function* climbingInputs(judge: Judge, { low, high }: Range, tries: number) {
  const { subject } = judge
  let best = subject.poly([[0, high]])
  let greatest = Number.NEGATIVE_INFINITY
  for (let index = subject.n / 2; index >= 1; index /= 2) {
    for (let i = 0; i < tries; i++) {
      const input = best.with(index, low + subject.random.below(high - low + 1))
      yield input
      const output = subject.result(judge.isSigned)[0]
      if (output > greatest) [best, greatest] = [input, output]
    }
  }
}

export function runTrials(
  judge: Judge,
  range: Range,
  instructions: number,
  extremes?: Extremes,
): Trials {
  const { subject, transform } = judge
  const layers = Math.log2(transform.n / transform.d)
  const tests = { random: 0, extreme: 0, search: 0 }
  const outputs = { low: Infinity, high: -Infinity }

  function* inputs(): Generator<[Phase, Poly]> {
    for (let i = affordable(instructions, 24, 128); i > 0; i--)
      yield ['random', subject.randomPoly(range)]
    for (const input of extremeInputs(subject, range, affordable(4 * instructions, 4, 32)))
      yield ['extreme', input]
    const rounds = affordable(2 * layers * instructions, 1, 4)
    if (extremes)
      for (const input of splicedInputs(extremes, layers, rounds)) yield ['search', input]
    if (extremes?.rangeOf(layers - 1)) return
    for (const input of climbingInputs(judge, range, affordable(layers * instructions, 4, 32)))
      yield ['search', input]
  }

  for (const [phase, input] of inputs()) {
    tests[phase]++
    if (judge.check(input)) return { tests, failure: { input, foundBy: phase }, outputRange: null }
    extremes?.note(input)
    const result = subject.result(judge.isSigned)
    for (let at = 0; at < result.length; at++) {
      outputs.low = Math.min(outputs.low, result[at])
      outputs.high = Math.max(outputs.high, result[at])
    }
  }
  return { tests, outputRange: outputs }
}
