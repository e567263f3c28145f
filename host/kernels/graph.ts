/** Every value of one run that depends on the coefficients, and what it was made from. */
import type { Program, Span } from '../meter/program.ts'
import type { Trace } from '../meter/trace.ts'

/** As `flow_form` in wasm/board/cpu/lanes.h, and then the coefficients themselves. */
export const FORM = {
  load: 0,
  signedLoad: 1,
  store: 2,
  copy: 3,
  sum: 4,
  laneSum: 5,
  product: 6,
  other: 7,
  input: 8,
} as const
export const FLOW_WORDS = 5
/** No node: a value that depends on no coefficient. */
export const NONE = 0
const REGISTERS = 64
const MAX_SOURCES = 8
/** An instruction that never changes its register, in this many runs, only passes it through. */
const IDLE_RUNS = 8

/**
 * A node is one half of a register or of a word in memory. Nodes are numbered in order of time,
 * from the coefficients, which are 1 to n. The inputs that a node depends on are its cone: the
 * indices that equal `base` outside the bits of `mask`.
 */
export class Graph {
  count = 1
  readonly step: Uint32Array
  readonly form: Uint8Array
  readonly register: Uint8Array
  /** 1 for the upper half. */
  readonly lane: Uint8Array
  readonly base: Uint16Array
  readonly mask: Uint16Array
  /** 1 if an output depends on it. Many halves of products are never used. */
  readonly live: Uint8Array
  /** 1 if it is live and its sources have different cones. */
  readonly joins: Uint8Array
  /** For a load or a store of a coefficient, its index plus 1. */
  readonly slot: Uint16Array
  /** A node's sources run from its entry here up to the next node's. */
  readonly firstSource: Uint32Array
  sources: Uint32Array
  /** In a sum; 0 for a source that only carries into it. */
  weights: Int8Array
  /** The last node stored to each coefficient of the result. */
  readonly outputs: Uint32Array

  private sourceCount = 0

  constructor(
    readonly n: number,
    capacity: number,
  ) {
    this.step = new Uint32Array(capacity)
    this.form = new Uint8Array(capacity)
    this.register = new Uint8Array(capacity)
    this.lane = new Uint8Array(capacity)
    this.base = new Uint16Array(capacity)
    this.mask = new Uint16Array(capacity)
    this.live = new Uint8Array(capacity)
    this.joins = new Uint8Array(capacity)
    this.slot = new Uint16Array(capacity)
    this.firstSource = new Uint32Array(capacity + 1)
    this.sources = new Uint32Array(capacity)
    this.weights = new Int8Array(capacity)
    this.outputs = new Uint32Array(n)
    for (; this.count <= n; this.count++) {
      this.form[this.count] = FORM.input
      this.base[this.count] = this.count - 1
    }
  }

  /** The layers that lie behind a node: log₂ of the size of its cone. */
  level(node: number): number {
    let level = 0
    for (let bits = this.mask[node]; bits !== 0; bits &= bits - 1) level++
    return level
  }

  covers(node: number, index: number): boolean {
    return (index & ~this.mask[node]) === this.base[node]
  }

  overlap(a: number, b: number): boolean {
    return ((this.base[a] ^ this.base[b]) & ~(this.mask[a] | this.mask[b])) === 0
  }

  forEachInput(node: number, visit: (index: number) => void): void {
    const mask = this.mask[node]
    for (let bits = mask; ; bits = (bits - 1) & mask) {
      visit(this.base[node] | bits)
      if (bits === 0) return
    }
  }

  sourcesOf(node: number): Uint32Array {
    return this.sources.subarray(this.firstSource[node], this.firstSource[node + 1])
  }

  /** The other half of its register holds another coefficient. */
  isPacked(node: number): boolean {
    const beside = this.lane[node] ? node - 1 : node + 1
    const areOneWord =
      this.step[beside] === this.step[node] && this.register[beside] === this.register[node]
    return this.form[node] === FORM.laneSum || (areOneWord && !this.overlap(node, beside))
  }

  /** It holds just what its one source does. */
  isCopy(node: number): boolean {
    return this.form[node] <= FORM.copy
  }

  /** Gives the next node a source. */
  draw(source: number, weight: number): void {
    if (source === NONE) return
    this.sources[this.sourceCount] = source
    this.weights[this.sourceCount++] = weight
  }

  /** Makes the next node, if it has drawn on any. */
  add(step: number, form: number, register: number, lane: number): number {
    const node = this.count
    const first = this.firstSource[node]
    if (this.sourceCount === first) return NONE
    const [base, firstMask] = [this.base[this.sources[first]], this.mask[this.sources[first]]]
    let mask = firstMask
    for (let at = first + 1; at < this.sourceCount; at++) {
      const source = this.sources[at]
      if (this.base[source] !== base || this.mask[source] !== firstMask) this.joins[node] = 1
      mask |= this.mask[source] | (this.base[source] ^ base)
    }
    this.step[node] = step
    this.form[node] = form
    this.register[node] = register
    this.lane[node] = lane
    this.base[node] = base & ~mask
    this.mask[node] = mask
    this.firstSource[node + 1] = this.sourceCount
    if (this.sourceCount + 2 * MAX_SOURCES > this.sources.length) this.widen()
    return this.count++
  }

  /** Call once the outputs are known. */
  markLive(): void {
    const { live, joins, firstSource, sources } = this
    for (const node of this.outputs) live[node] = 1
    for (let node = this.count - 1; node > 0; node--) {
      joins[node] &= live[node]
      if (!live[node]) continue
      for (let at = firstSource[node]; at < firstSource[node + 1]; at++) live[sources[at]] = 1
    }
  }

  private widen(): void {
    const [sources, weights] = [this.sources, this.weights]
    this.sources = new Uint32Array(2 * sources.length)
    this.weights = new Int8Array(2 * weights.length)
    this.sources.set(sources)
    this.weights.set(weights)
  }
}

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
  /** Register r has its halves at 2r and 2r + 1. */
  const halves = new Uint32Array(2 * REGISTERS)
  const operands = new Uint32Array(MAX_SOURCES)

  const move = (step: number, form: number, register: number, size: number, address: number) => {
    for (let lane = 0; lane < (size === 4 ? 2 : 1); lane++) {
      const at = address + 2 * lane
      graph.draw(form === FORM.store ? halves[2 * register + lane] : memory.get(at), 1)
      const node = graph.add(step, form, register, lane)
      if (node !== NONE) graph.slot[node] = slotIn(output, at) || slotIn(input, at)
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
