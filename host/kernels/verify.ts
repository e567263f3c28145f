/** Whether a recognised transform is right, and if not, why. */
import { FORM, NONE } from './graph.ts'
import type { Judge } from './judge.ts'
import { OTHER } from './layers.ts'
import {
  type Anatomy,
  bitsLastFirst,
  firstNonlinear,
  firstOverflow,
  indexOf,
  isLinear,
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

interface Diagnosis {
  kind: Mistake['kind']
  node: number
  /** False where a mistyped constant and an overflow would look alike. */
  isCertain: boolean
}

/** `to` is an output that the shrunken input gets wrong. */
function diagnose(judge: Judge, failing: Poly, to?: number, anatomy?: Anatomy): Diagnosis {
  const { rest } = judge.subject
  const support = supportOf(failing, rest)
  const isImpulse = support.length === 1 && Math.abs(failing[support[0]] - rest) <= SMALL_STEP
  const kind = isImpulse || support.length === 0 ? 'constant' : 'overflow'
  const certain = (node: number): Diagnosis => ({ kind, node, isCertain: true })
  if (!anatomy || to === undefined) return certain(NONE)
  if (support.length === 0) {
    // Zeros can overflow too, where a kernel adds multiples of q to stay positive.
    const node = firstNonlinear(judge, anatomy, to, rest === 0)
    return { ...certain(node), kind: isLinear(judge, to) ? 'constant' : 'overflow' }
  }
  if (isImpulse && isLinear(judge, to))
    return certain(wrongConstant(judge, anatomy, support[0], to))

  const overflow = isImpulse ? NONE : firstOverflow(judge, anatomy, failing, to)
  if (overflow !== NONE) return certain(overflow)
  const node = firstNonlinear(judge, anatomy, to, false)
  const isSum =
    node !== NONE && [FORM.sum, FORM.laneSum].some((form) => form === anatomy.graph.form[node])
  return { kind: isSum ? 'overflow' : kind, node, isCertain: isSum || support.length > 1 }
}

function describe(found: Omit<Mistake, 'message'>, isCertain: boolean): string {
  const { kind, input, layer, place, passingRanges } = found
  if (input.length === 0 && !place) return 'An input of zeros gives an output that is not zero'
  const where = layer ? ` in layer ${layer}` : place ? ' outside the layers' : ''
  const isDoubtful = !isCertain || (kind === 'overflow' && input.length === 1)
  if (isDoubtful && passingRanges.length === 0) return `A mistyped constant or an overflow${where}`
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
  const { kind, node, isCertain } = diagnose(judge, failing, output?.index, anatomy)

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
  return { tests, outputRange, ranges, mistake: { ...found, message: describe(found, isCertain) } }
}
