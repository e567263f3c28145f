/** What one traced run cost: by layer, by cause, by instruction and in memory. */
import type { Span } from '../meter/program.ts'
import { CAUSES, type Steps, type Trace, WORK } from '../meter/trace.ts'
import type { Disassembler } from './disassembly.ts'
import type { Subject } from './subject.ts'
import {
  type Analysis,
  AREAS,
  type CyclesByCause,
  type ListedInstruction,
  type MemoryAccesses,
  type Place,
} from './types.ts'

const MAX_ACCESSES = 2 ** 16
const STALL = CAUSES.indexOf('stall')
const [COEFFICIENTS, TABLES, STACK, ELSEWHERE] = AREAS.keys()

export const holds = ({ address, count }: Span, at: number, bytes = 1): boolean =>
  at >= address && at + bytes <= address + count

export function costOf(rows: ArrayLike<number>[]): { cycles: number; causes: CyclesByCause } {
  const sums = CAUSES.map((_, cause) => rows.reduce((sum, row) => sum + row[cause], 0))
  const causes = Object.fromEntries(CAUSES.map((name, cause) => [name, sums[cause]]))
  return { cycles: sums.reduce((a, b) => a + b), causes: causes as CyclesByCause }
}

/** For `other` and then each layer, the cycles of each cause. */
export function cyclesByLayer(
  { count, cycles, stalls, work }: Steps,
  ofStep: Uint8Array,
  layers: number,
) {
  const rows = Array.from({ length: layers + 1 }, () => new Float64Array(CAUSES.length))
  for (let step = 0; step < count; step++) {
    rows[ofStep[step]][work[step]] += cycles[step] - stalls[step]
    rows[ofStep[step]][STALL] += stalls[step]
  }
  return rows
}

export function listingOf(
  { program }: Subject,
  steps: Steps,
  ofStep: Uint8Array,
  disassemble: Disassembler,
  placeAt: (address: number) => Place,
): ListedInstruction[] {
  const tallies = new Map<
    number,
    { step: number; visits: number; cycles: number; stalls: number; layers: number }
  >()
  for (let step = 0; step < steps.count; step++) {
    let tally = tallies.get(steps.address[step])
    if (!tally) {
      tally = { step, visits: 0, cycles: 0, stalls: 0, layers: 0 }
      tallies.set(steps.address[step], tally)
    }
    tally.visits++
    tally.cycles += steps.cycles[step]
    tally.stalls += steps.stalls[step]
    tally.layers |= 1 << ofStep[step]
  }
  const sorted = [...tallies].sort(([a], [b]) => a - b)
  const texts = disassemble(
    program,
    new Map(sorted.map(([address, { step }]) => [address, steps.bytes[step]])),
  )
  const everyLayer = [...Array(16).keys()]
  return sorted.map(([address, { step, layers, ...cost }]) => {
    const halfwords = new Uint16Array(program.read(address, steps.bytes[step]).buffer)
    return {
      ...placeAt(address),
      ...cost,
      encoding: Array.from(halfwords, (half) => half.toString(16).padStart(4, '0')).join(' '),
      text: texts.get(address) ?? '?',
      work: WORK[steps.work[step]],
      layers: everyLayer.filter((layer) => layers & (1 << layer)),
    }
  })
}

export function emptyAccesses(count = 0): MemoryAccesses {
  const [area, stores, layer] = Array.from({ length: 3 }, () => new Uint8Array(count))
  return {
    total: 0,
    cycle: new Uint32Array(count),
    position: new Uint32Array(count),
    area,
    stores,
    layer,
  }
}

/** The accesses over time, and how many distinct bytes of the program's own data they touch. */
export function memoryOf(subject: Subject, trace: Trace, ofStep: Uint8Array) {
  const { accesses, steps, stackPointer } = trace
  const { input, output, width, program } = subject
  const { stack, scratch, regions } = program.layout
  const touched = new Map(
    regions
      .filter((region) => region !== stack && region !== scratch)
      .map((region) => [region.address >>> 24, { region, marks: new Uint8Array(region.size) }]),
  )
  const kept = Math.min(accesses.count, MAX_ACCESSES)
  const shown = { ...emptyAccesses(kept), total: accesses.count }
  const bytes: Pick<Analysis['bytes'], 'tables' | 'statics'> = { tables: 0, statics: 0 }

  for (let i = 0; i < accesses.count; i++) {
    const address = accesses.address[i]
    const own = touched.get(address >>> 24)
    for (let byte = 0; own && byte < accesses.bytes[i]; byte++) {
      const at = address + byte - own.region.address
      if (!own.marks[at]) bytes[own.region.writable ? 'statics' : 'tables']++
      own.marks[at] = 1
    }
  }
  for (let k = 0; k < kept; k++) {
    // A fixed stride would keep the same few accesses of every loop, so each pick is jittered.
    const [first, next] = [k, k + 1].map((one) => Math.floor((one * accesses.count) / kept))
    const i = first + ((Math.imul(k, 0x9e3779b1) >>> 16) % (next - first))
    const address = accesses.address[i]
    const poly = holds(input, address) ? input : holds(output, address) ? output : undefined
    const isStack = address >>> 24 === stack.address >>> 24
    const isTable = touched.get(address >>> 24)?.region.writable === false
    shown.area[k] = poly ? COEFFICIENTS : isStack ? STACK : isTable ? TABLES : ELSEWHERE
    shown.position[k] = poly
      ? (8 * (address - poly.address)) / width
      : isStack
        ? Math.max(stackPointer - address, 0)
        : address
    shown.cycle[k] = steps.start[accesses.step[i]]
    shown.stores[k] = accesses.stores[i]
    shown.layer[k] = ofStep[accesses.step[i]]
  }
  return { accesses: shown, bytes }
}
