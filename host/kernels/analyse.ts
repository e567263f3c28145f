/** The kernel bench: all that can be learnt of one function in an ELF file. See docs/kernel-bench.md. */
import { sha256 } from '@noble/hashes/sha2.js'
import { BoardFault } from '#wasm/board/machine.ts'
import type { Assets } from '../assets.ts'
import { hex } from '../bytes.ts'
import { readSections, type Sections } from '../meter/elf.ts'
import { lineFinder } from '../meter/lines.ts'
import { Program } from '../meter/program.ts'
import type { Trace } from '../meter/trace.ts'
import { conventionOf, warningsOf } from './convention.ts'
import { type Disassembler, disassemblerFrom } from './disassembly.ts'
import { graphOf } from './flows.ts'
import { Judge } from './judge.ts'
import { layeringOf, layersIn } from './layers.ts'
import { leakageOf } from './leakage.ts'
import { truerLength } from './length.ts'
import type { Anatomy } from './locate.ts'
import { costOf, cyclesByLayer, emptyAccesses, listingOf, memoryOf } from './profile.ts'
import { recognise } from './recognise.ts'
import { settle } from './request.ts'
import { visitsOf } from './scope.ts'
import { Subject } from './subject.ts'
import type { Analysis, Conditions, KernelRequest, Mistake, Place, Range } from './types.ts'
import { verify } from './verify.ts'
import { clobbersOf, faultOf, strayWritesOf } from './violations.ts'

/** Longer calls would take gigabytes to follow value by value. */
const MAX_CYCLES_WITH_LAYERS = 5_000_000
const RUNTIME_ROUTINE = /^__(aeabi_\w+|[a-z]+[sd]i\d)$/
/** Registers that hold no argument are zero. */
const NULL_READ = /^Read of 0x0000/

function conditionsOf(
  { program, request, entry }: Subject,
  elf: Uint8Array,
  sections: Sections,
): Conditions {
  const { cpu, symbol, args, n, q, range, seed } = request
  const comment = new TextDecoder().decode(sections.get('.comment')?.subarray(0, 256))
  return {
    origin: 'modelled',
    cpu,
    waitStates: 0,
    compiler: comment.split('\0').find(Boolean) ?? null,
    flags: request.flags ? [...request.flags] : null,
    build: hex(sha256(elf)),
    symbol: typeof symbol === 'string' ? symbol : program.symbols.functionAt(entry),
    args,
    n: n || null,
    q: q ?? null,
    range: n ? range : null,
    seed,
  }
}

const unstarted = (conditions: Conditions): Analysis => ({
  conditions,
  correct: null,
  constantTime: null,
  width: null,
  convention: null,
  mistake: null,
  violations: [],
  leaks: [],
  warnings: [],
  tests: { random: 0, extreme: 0, search: 0 },
  cycles: null,
  instructions: 0,
  causes: costOf([]).causes,
  layers: [],
  other: costOf([]),
  multiplies: null,
  outputRange: null,
  bytes: { code: 0, tables: 0, stack: 0, statics: 0 },
  listing: [],
  accesses: emptyAccesses(),
  timing: { fixed: [], random: [] },
})

const unrecognised = (message: string): Mistake => ({
  kind: 'constant',
  message,
  foundBy: 'impulse',
  input: [],
  output: null,
  layer: null,
  index: null,
  place: null,
  passingRanges: [],
})

/** Fills in an analysis stage by stage, so that a fault in one leaves what the earlier ones found. */
class Examination {
  constructor(
    private readonly subject: Subject,
    private readonly result: Analysis,
    private readonly disassemble: Disassembler,
    private readonly placeAt: (address: number) => Place,
  ) {}

  run(): void {
    const { subject, result, placeAt } = this
    const { n, q } = subject.request
    subject.probeWidth()
    result.width = n > 0 ? subject.width : null
    const input = subject.randomPoly()
    subject.run(input)
    const call = subject.trace(input, subject.cycles <= MAX_CYCLES_WITH_LAYERS)
    const { trace, cycles, instructions } = call
    Object.assign(result, { cycles, instructions })
    result.bytes.stack = call.stackBytes
    result.violations.push(...clobbersOf(call, placeAt), ...strayWritesOf(subject, trace, placeAt))

    let found: { anatomy?: Anatomy; ranges: (Range | null)[] } = { ranges: [] }
    try {
      Object.assign(result, leakageOf(subject, instructions, placeAt))
      if (q !== undefined) found = this.testTransform(trace, q)
    } finally {
      this.profile(trace, found.ranges, found.anatomy)
    }
    if (q !== undefined && (result.mistake || !result.convention)) this.doubtLength(trace, q)
    if (result.constantTime === null) {
      this.warn(
        'no-secrets',
        'No argument is secret. Pass poly, rand:N or coef:N to check constant time.',
      )
    }
  }

  private warn(kind: Analysis['warnings'][number]['kind'], message: string): void {
    this.result.warnings.push({ kind, message })
  }

  /** With the wrong n, any other finding about the transform would mislead. */
  private doubtLength(trace: Trace, q: number): void {
    const truer = truerLength(this.subject, trace, q)
    if (!truer) return
    const message = `n is not ${this.subject.n}: it is a transform of ${truer.n} ${truer.width}-bit coefficients`
    Object.assign(this.result, { mistake: unrecognised(message), convention: null, warnings: [] })
  }

  private testTransform(trace: Trace, q: number) {
    const { subject, result } = this
    const { n, program, input, output } = subject
    const couldBeOne = n >= 4 && Number.isInteger(Math.log2(n))
    const recognition = couldBeOne ? recognise(subject, q) : undefined
    const graph =
      couldBeOne && trace.flows.length > 0 ? graphOf(program, trace, n, input, output) : undefined
    const layers = recognition
      ? Math.log2(n / recognition.transform.d)
      : graph
        ? layersIn(graph)
        : 0
    const anatomy =
      graph && layers > 0
        ? {
            graph,
            layering: layeringOf(graph, layers, trace.steps.count, subject.request.multiplies),
            visits: visitsOf(trace.steps),
          }
        : undefined

    if (!recognition) {
      if (layers > 0)
        result.mistake = unrecognised(
          `It has ${layers} layers of butterflies, but is far from any transform modulo ${q}`,
        )
      else
        this.warn(
          'not-a-transform',
          `It is no NTT of ${n} coefficients modulo ${q} that the bench knows. Leave q out to check another function.`,
        )
      return { anatomy, ranges: [] }
    }
    if (!anatomy)
      this.warn(
        'too-long',
        `Layers are found only in calls of up to ${MAX_CYCLES_WITH_LAYERS} cycles.`,
      )
    const judge = new Judge(subject, recognition)
    const placeOfStep = (step: number): Place => this.ownPlace(trace, step)
    const { mistake, tests, outputRange, ranges } = verify(
      judge,
      result.instructions,
      placeOfStep,
      anatomy,
    )
    const convention = conventionOf(recognition.transform, judge.isSigned)
    Object.assign(result, { mistake, tests, outputRange, convention })
    result.warnings.push(...warningsOf(convention))
    return { anatomy, ranges }
  }

  /** A step in the compiler's own routines, such as its division, is placed at their caller. */
  private ownPlace({ steps }: Trace, step: number): Place {
    const { symbols } = this.subject.program
    const own = steps.address
      .subarray(0, step + 1)
      .findLast((address) => !RUNTIME_ROUTINE.test(symbols.functionAt(address)))
    return this.placeAt(own ?? steps.address[step])
  }

  private profile(trace: Trace, ranges: (Range | null)[], anatomy?: Anatomy): void {
    const { subject, result } = this
    const {
      ofStep = new Uint8Array(trace.steps.count),
      passes = [],
      multiplies = null,
    } = anatomy?.layering ?? {}
    const rows = cyclesByLayer(trace.steps, ofStep, passes.length)
    const { accesses, bytes } = memoryOf(subject, trace, ofStep)
    const listing = listingOf(subject, trace.steps, ofStep, this.disassemble, this.placeAt)
    const code = listing.reduce((sum, { encoding }) => sum + 2 * encoding.split(' ').length, 0)
    Object.assign(result, {
      causes: costOf(rows).causes,
      other: costOf([rows[0]]),
      layers: passes.map((pass, layer) => ({
        ...costOf([rows[layer + 1]]),
        range: ranges[layer] ?? null,
        pass,
      })),
      multiplies,
      listing,
      accesses,
      bytes: { ...result.bytes, ...bytes, code },
    } satisfies Partial<Analysis>)
  }
}

/** Throws for a bad file or request. What the function itself does wrong is part of the answer. */
export async function analyse(
  assets: Assets,
  elf: Uint8Array,
  request: KernelRequest,
): Promise<Analysis> {
  const settled = settle(request)
  const program = await Program.load(await assets.board(), elf, request.cpu)
  const subject = new Subject(program, settled)
  const disassemble = await disassemblerFrom(await assets.disassembler())
  const sections = readSections(elf)
  const lineAt = lineFinder(sections)
  const placeAt = (address: number): Place => ({
    address,
    symbol: program.symbols.functionAt(address),
    ...(lineAt(address) ?? { file: null, line: null }),
  })

  const result = unstarted(conditionsOf(subject, elf, sections))
  try {
    new Examination(subject, result, disassemble, placeAt).run()
  } catch (error) {
    if (!(error instanceof BoardFault)) throw error
    result.violations.push(faultOf(error, placeAt))
    if (result.cycles === null && settled.args.length === 1 && NULL_READ.test(error.reason)) {
      const message =
        'It was called with one argument. If it takes a table too, name that in the call.'
      result.warnings.push({ kind: 'missing-argument', message })
    }
  }
  const isWrong = result.mistake !== null || result.violations.length > 0
  return { ...result, correct: isWrong ? false : result.convention ? true : null }
}
