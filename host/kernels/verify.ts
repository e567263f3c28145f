/** Whether a recognised transform is right, and if not, why. */
import { NONE } from './graph.ts'
import type { Judge } from './judge.ts'
import { OTHER } from './layers.ts'
import {
  type Anatomy,
  bitsLastFirst,
  firstNonlinear,
  firstOverflow,
  indexOf,
  wrongConstant,
} from './locate.ts'
import { fits } from './request.ts'
import { Scope } from './scope.ts'
import { Extremes, nodesOf, termsOfJoins } from './search.ts'
import { SMALL_STEP, shrink, supportOf } from './shrink.ts'
import type { Poly } from './subject.ts'
import { affordable, runTrials, type Trials } from './trials.ts'
import type { Mistake, Place, Range } from './types.ts'

export interface Verdict extends Omit<Trials, 'failure'> {
  mistake: Mistake | null
  /** For each layer. */
  ranges: (Range | null)[]
}

/** Widest first. */
function usualRanges(q: number): Range[] {
  const around = (size: number): Range => ({ low: -Math.floor(size), high: Math.floor(size) })
  return [around(q - 1), { low: 0, high: q - 1 }, ...[2, 4, 16].map((part) => around(q / part))]
}

const contains = (outer: Range, inner: Range): boolean =>
  outer.low <= inner.low && inner.high <= outer.high

/** Returns a function that tests any range, with the search if the kernel's graph is known. */
function tester(judge: Judge, instructions: number, anatomy?: Anatomy) {
  if (!anatomy)
    return (range: Range) => ({ ...runTrials(judge, range, instructions), extremes: undefined })
  const { graph, visits, layering } = anatomy
  const joins = termsOfJoins(graph)
  return (range: Range) => {
    const scope = new Scope(judge.subject, graph, visits, nodesOf(joins), judge.transform.q)
    judge.teach(scope, range)
    const extremes = new Extremes(graph, joins, scope, layering.count)
    return { ...runTrials(judge, range, instructions, extremes), extremes }
  }
}

function passingRanges(judge: Judge, failing: Poly, test: (range: Range) => Trials): Range[] {
  const needed = { low: Math.min(...failing), high: Math.max(...failing) }
  const passing: Range[] = []
  for (const range of usualRanges(judge.transform.q)) {
    if (contains(range, needed) || !fits(range, judge.subject.width)) continue
    if (!passing.some((wider) => contains(wider, range)) && !test(range).failure)
      passing.push(range)
  }
  return passing
}

function describe({ kind, input, layer, place }: Omit<Mistake, 'message'>): string {
  if (input.length === 0 && !place) return 'An input of zeros gives an output that is not zero'
  const where = layer ? ` in layer ${layer}` : place ? ' outside the layers' : ''
  return kind === 'constant' ? `A wrong constant${where}` : `An overflow${where}`
}

export function verify(
  judge: Judge,
  instructions: number,
  placeOfStep: (step: number) => Place,
  anatomy?: Anatomy,
): Verdict {
  const { subject } = judge
  const test = tester(judge, instructions, anatomy)
  const { tests, outputRange, failure, extremes } = test(subject.request.range)
  const ranges = anatomy?.layering.passes.map((_, layer) => extremes?.rangeOf(layer) ?? null) ?? []
  if (!failure) return { tests, outputRange, ranges, mistake: null }

  subject.program.tap([])
  const { low, high } = subject.request.range
  const inputs = [failure.input, subject.poly().fill(high), subject.poly().fill(low)]
  const failing = shrink(
    judge,
    inputs,
    bitsLastFirst(subject.n, anatomy?.graph),
    affordable(instructions, 40, 400),
  )
  const output = judge.check(failing) ?? null
  const support = supportOf(failing, subject.rest)
  const isImpulse =
    support.length === 1 && Math.abs(failing[support[0]] - subject.rest) <= SMALL_STEP
  const kind = isImpulse || support.length === 0 ? 'constant' : 'overflow'
  let node = NONE
  if (anatomy && output) {
    const to = output.index
    if (kind === 'overflow') node = firstOverflow(judge, anatomy, failing, to)
    node ||= firstNonlinear(judge, anatomy, to)
    if (isImpulse) node ||= wrongConstant(judge, anatomy, support[0], to)
  }

  const known = node === NONE ? undefined : anatomy
  const layer = known?.layering.ofNode[node] ?? OTHER
  const found = {
    kind,
    foundBy: failure.foundBy,
    input: support.map((index) => ({ index, value: failing[index] })),
    output,
    layer: layer === OTHER ? null : layer,
    index: known ? indexOf(known.graph, node) : null,
    place: known ? placeOfStep(known.graph.step[node]) : null,
    passingRanges: kind === 'overflow' ? passingRanges(judge, failing, test) : [],
  } as const
  return { tests, outputRange, ranges, mistake: { ...found, message: describe(found) } }
}
