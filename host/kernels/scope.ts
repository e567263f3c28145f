/** Reads the values of chosen nodes in later runs, which go at nearly full speed. */
import type { Tap } from '../meter/program.ts'
import type { Steps } from '../meter/trace.ts'
import { FORM, type Graph } from './graph.ts'
import { mod } from './modular.ts'
import type { Poly, Subject } from './subject.ts'

/** The ways in which a register may hold a number. In a set of them, each is one bit. */
const [WORD, UNSIGNED_WORD, LOW, UNSIGNED_LOW, HIGH, UNSIGNED_HIGH] = [1, 2, 4, 8, 16, 32]
const WORDS = WORD | UNSIGNED_WORD
const LOWS = LOW | UNSIGNED_LOW
const HIGHS = HIGH | UNSIGNED_HIGH
const SIGNED = WORD | LOW | HIGH
const EVERY_READING = WORDS | LOWS | HIGHS
const MAX_TAPS_AN_INSTRUCTION = 3

function read(word: number, reading: number): number {
  if (reading & WORDS) return reading === WORD ? word | 0 : word
  if (reading & LOWS) return reading === LOW ? (word << 16) >> 16 : word & 0xffff
  return reading === HIGH ? word >> 16 : word >>> 16
}

/** For each step, how often its instruction had run before; and how often each ran in all. */
export function visitsOf({ count, address }: Steps) {
  const totals = new Map<number, number>()
  const earlier = new Uint32Array(count)
  for (let step = 0; step < count; step++) {
    earlier[step] = totals.get(address[step]) ?? 0
    totals.set(address[step], earlier[step] + 1)
  }
  return { address, earlier, totals }
}
export type Visits = ReturnType<typeof visitsOf>

/**
 * A node is matched from run to run by its instruction's address and count of visits. It is legible
 * if some reading of its register is a linear function of the input, modulo q.
 */
export class Scope {
  private readonly taps: Tap[]
  private readonly samples: Uint32Array
  /** For each node: its tap, plus 1, and the place of its sample. */
  private readonly tapOf: Uint32Array
  private readonly placeOf: Uint32Array
  /** For each tap: the readings that have been linear, and those that have varied. */
  private readonly linear: Uint8Array
  private readonly varied: Uint8Array
  private readonly starts: number[] = []

  /** Replaces any earlier scope on the subject. */
  constructor(
    subject: Subject,
    private readonly graph: Graph,
    { address, earlier, totals }: Visits,
    nodes: Iterable<number>,
    private readonly q: number,
  ) {
    const byAddress = new Map<number, Map<number, number[]>>()
    for (const node of nodes) {
      if (graph.form[node] === FORM.input) continue
      const at = address[graph.step[node]]
      const registers = byAddress.get(at) ?? new Map<number, number[]>()
      const tapped = registers.get(graph.register[node]) ?? []
      byAddress.set(at, registers.set(graph.register[node], tapped))
      tapped.push(node)
    }

    this.taps = []
    this.tapOf = new Uint32Array(graph.count)
    this.placeOf = new Uint32Array(graph.count)
    let start = 0
    for (const [at, registers] of [...byAddress].sort(([a], [b]) => a - b)) {
      for (const [register, tapped] of [...registers].slice(0, MAX_TAPS_AN_INSTRUCTION)) {
        const visits = totals.get(at) ?? 0
        this.taps.push({ address: at, register, visits })
        this.starts.push(start)
        for (const node of tapped) {
          this.tapOf[node] = this.taps.length
          this.placeOf[node] = start + earlier[graph.step[node]]
        }
        start += visits
      }
    }
    this.samples = subject.program.tap(this.taps)
    this.linear = new Uint8Array(this.taps.length).fill(EVERY_READING)
    this.varied = new Uint8Array(this.taps.length)
  }

  /** The samples of the latest run. */
  snapshot(): Uint32Array {
    return this.samples.slice()
  }

  /** Takes snapshots of right runs: at rest, on two inputs, and on their sum. */
  learn(rest: Uint32Array, a: Uint32Array, b: Uint32Array, sum: Uint32Array): void {
    for (const [tap, { visits }] of this.taps.entries()) {
      const [start, end] = [this.starts[tap], this.starts[tap] + visits]
      for (let reading = 1; reading <= EVERY_READING; reading *= 2) {
        for (let at = start; at < end && this.linear[tap] & reading; at++) {
          const step = read(a[at], reading) - read(rest[at], reading)
          const error = read(sum[at], reading) - read(b[at], reading) - step
          if (mod(error, this.q) !== 0) this.linear[tap] &= ~reading
          if (step !== 0) this.varied[tap] |= reading
        }
      }
    }
  }

  /** The set of readings that fit a node; 0 if it is not legible. */
  readingsOf(node: number): number {
    const tap = this.tapOf[node] - 1
    if (tap < 0) return 0
    const legible = this.linear[tap] & this.varied[tap]
    if (this.graph.lane[node]) return legible & HIGHS
    const isPacked = legible & HIGHS || this.graph.isPacked(node)
    return (isPacked ? 0 : legible & WORDS) || legible & LOWS
  }

  /** True if the node in `whole` is the sum of those in `parts`, under some reading that fits. */
  addsUp(node: number, rest: Uint32Array, parts: Uint32Array[], whole: Uint32Array): boolean {
    const at = this.placeOf[node]
    for (let readings = this.readingsOf(node); readings !== 0; readings &= readings - 1) {
      const step = (run: Uint32Array) =>
        read(run[at], readings & -readings) - read(rest[at], readings & -readings)
      if (
        mod(
          parts.reduce((sum, part) => sum + step(part), -step(whole)),
          this.q,
        ) === 0
      )
        return true
    }
    return false
  }

  /** Returns the nodes that are legible, and a function that gives their values after a run. */
  reader(wanted: readonly number[]) {
    const { graph, samples } = this
    const nodes = wanted.filter((node) => graph.form[node] === FORM.input || this.readingsOf(node))
    const places = Uint32Array.from(nodes, (node) =>
      node <= graph.n ? node - 1 : this.placeOf[node],
    )
    const readings = Uint8Array.from(nodes, (node) => {
      const fitting = this.readingsOf(node)
      // A halfword that was never seen to be negative is taken for unsigned.
      return fitting & ~SIGNED & ~WORDS || fitting & -fitting
    })
    const values = new Float64Array(nodes.length)
    const valuesAfter = (input: Poly): Float64Array => {
      for (let i = 0; i < values.length; i++) {
        values[i] = readings[i] ? read(samples[places[i]], readings[i]) : input[places[i]]
      }
      return values
    }
    return { nodes, valuesAfter }
  }
}
