/** From the flows of a trace to their graph. wasm/board/cpu/trace.h gives their layout. */
import type { Program, Span } from '../meter/program.ts'
import type { Trace } from '../meter/trace.ts'
import { FORM, Graph, MAX_SOURCES, NONE } from './graph.ts'

export const FLOW_WORDS = 5
const REGISTERS = 64
/** An instruction that never changes its register, in this many runs, only passes it through. */
const IDLE_RUNS = 8
/** More than the frames of a recursive transform. */
const LEAST_ARRAY = 16

/** The node in each halfword of memory. */
class Shadow {
  private readonly windows: { start: number; nodes: Uint32Array }[] = []

  constructor(private readonly program: Program) {}

  get(address: number): number {
    const { start, nodes } = this.windowOf(address)
    return nodes[(address - start) >> 1] ?? NONE
  }

  set(address: number, node: number): void {
    const { start, nodes } = this.windowOf(address)
    nodes[(address - start) >> 1] = node
  }

  private windowOf(address: number) {
    const window = address >>> 24
    if (!this.windows[window]) {
      const region = this.program.layout.regions.find((one) => one.address >>> 24 === window)
      this.windows[window] = {
        start: region?.address ?? 0,
        nodes: new Uint32Array((region?.size ?? 0) / 2),
      }
    }
    return this.windows[window]
  }
}

/** Long multiplications that pass one of their two registers through, as address · 64 + register. */
function idleResults({ flows, steps }: Trace): Set<number> {
  const unchanged = new Map<number, number>()
  for (let at = 0; at < flows.length; at += FLOW_WORDS) {
    const isLong = flows[at] === flows[at + FLOW_WORDS] || flows[at] === flows[at - FLOW_WORDS]
    if (!isLong || ((flows[at + 1] >> 8) & 255) !== FORM.product) continue
    const key = steps.address[flows[at]] * REGISTERS + (flows[at + 1] & 255)
    unchanged.set(key, flows[at + 4] ? Number.NEGATIVE_INFINITY : (unchanged.get(key) ?? 0) + 1)
  }
  return new Set([...unchanged].filter(([, runs]) => runs >= IDLE_RUNS).map(([key]) => key))
}

/** The instructions that store to so many places that they fill an array. A spill has few. */
function arrayWriters({ accesses, steps }: Trace, n: number): Set<number> {
  const enough = Math.max(n / 8, LEAST_ARRAY)
  const targets = new Map<number, Set<number>>()
  for (let i = 0; i < accesses.count; i++) {
    // A push has several accesses in one step.
    if (!accesses.stores[i] || accesses.step[i] === accesses.step[i - 1]) continue
    const writer = steps.address[accesses.step[i]]
    const seen = targets.get(writer) ?? new Set()
    if (seen.size < enough) targets.set(writer, seen.add(accesses.address[i]))
  }
  return new Set([...targets].filter(([, seen]) => seen.size >= enough).map(([writer]) => writer))
}

/** `trace` must have its flows. */
export function graphOf(
  program: Program,
  trace: Trace,
  n: number,
  input: Span,
  output: Span,
): Graph {
  const { flows, steps } = trace
  const graph = new Graph(n, n + 2 * MAX_SOURCES + 1 + (2 * flows.length) / FLOW_WORDS)
  const entryBytes = input.count / n
  const memory = new Shadow(program)
  for (let at = 0; at < input.count; at += 2)
    memory.set(input.address + at, 1 + Math.floor(at / entryBytes))
  const slotIn = ({ address, count }: Span, at: number): number =>
    at >= address && at < address + count ? 1 + Math.floor((at - address) / entryBytes) : 0
  const idle = idleResults(trace)
  const writers = arrayWriters(trace, n)
  /** Register r has its halves at 2r and 2r + 1. */
  const halves = new Uint32Array(2 * REGISTERS)
  const operands = new Uint32Array(MAX_SOURCES)

  const move = (step: number, form: number, register: number, size: number, address: number) => {
    for (let lane = 0; lane < (size === 4 ? 2 : 1); lane++) {
      const at = address + 2 * lane
      graph.draw(form === FORM.store ? halves[2 * register + lane] : memory.get(at), 1)
      const node = graph.add(step, form, register, lane)
      if (node !== NONE) graph.slot[node] = slotIn(output, at) || slotIn(input, at)
      if (node !== NONE && form === FORM.store) {
        graph.inArray[node] = Number(graph.slot[node] > 0 || writers.has(steps.address[step]))
      }
      if (form === FORM.store) memory.set(at, node)
      else halves[2 * register + lane] = node
    }
    if (form !== FORM.store && size < 4) {
      halves[2 * register + 1] = form === FORM.signedLoad ? halves[2 * register] : NONE
    }
  }

  const drawLane = (own: number, spills: number, weights: number): void => {
    for (let bits = own | spills; bits !== 0; bits &= bits - 1) {
      const half = 31 - Math.clz32(bits & -bits)
      const [node, beside] = [operands[half], operands[half ^ 1]]
      if (own & (1 << half)) graph.draw(node, half < 4 ? (weights << (half < 2 ? 8 : 0)) >> 24 : 0)
      else if (beside === NONE || graph.overlap(node, beside)) graph.draw(node, 0)
    }
  }

  for (let at = 0; at < flows.length; at += FLOW_WORDS) {
    const [step, head, sources, lanes] = [flows[at], flows[at + 1], flows[at + 2], flows[at + 3]]
    const [register, form] = [head & 255, (head >> 8) & 255]
    if (form <= FORM.store) {
      move(step, form, register, (head >> 16) & 255, flows[at + 4])
      continue
    }
    const isSecondResult = form === FORM.product && step === flows[at - FLOW_WORDS]
    for (let half = 0; half < MAX_SOURCES && !isSecondResult; half++) {
      operands[half] = halves[2 * ((sources >> (8 * (half >> 1))) & 255) + (half & 1)]
    }
    if (idle.size > 0 && idle.has(steps.address[step] * REGISTERS + register)) continue
    for (let lane = 0; lane < 2; lane++) {
      drawLane((lanes >> (8 * lane)) & 255, (lanes >> (16 + 8 * lane)) & 255, head)
      halves[2 * register + lane] = graph.add(step, form, register, lane)
    }
  }
  for (let index = 0; index < n; index++)
    graph.outputs[index] = memory.get(output.address + index * entryBytes)
  graph.markLive()
  return graph
}
