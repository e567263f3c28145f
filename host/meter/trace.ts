/** One call, instruction by instruction. wasm/board/cpu/trace.h gives the layout of the streams. */
import type { Call, Program } from './program.ts'

/** What an instruction does. In the order of `work_kind` in wasm/board/cpu/blocks.h. */
export const WORK = ['multiply', 'arithmetic', 'memory', 'branch'] as const
/** Where cycles go: an instruction's stalls to `stall`, and the rest to its work. */
export const CAUSES = [...WORK, 'stall'] as const
export type Cause = (typeof CAUSES)[number]

/** One entry for each instruction that ran, or that its IT block skipped. */
export interface Steps {
  count: number
  address: Uint32Array
  /** The cycle at which it began. A last entry, at `count`, is the call's total. */
  start: Uint32Array
  cycles: Uint8Array
  /** The part of `cycles` that is gaps and extras. */
  stalls: Uint8Array
  /** An index into WORK. */
  work: Uint8Array
  /** Its length: 2 or 4. */
  bytes: Uint8Array
  /** 1 for BL and BLX. */
  calls: Uint8Array
  /** Afterwards. */
  stackPointer: Uint32Array
}

/** One entry for each byte, halfword or word moved, in order of time. */
export interface Accesses {
  count: number
  step: Uint32Array
  address: Uint32Array
  bytes: Uint8Array
  /** 1 for a store. */
  stores: Uint8Array
}

export interface Trace {
  steps: Steps
  accesses: Accesses
  /** On entry. */
  stackPointer: number
  /** Empty unless asked for. host/kernels/flows.ts reads them. */
  flows: Uint32Array
}

export interface TraceOptions {
  /** In cycles. A trace takes about 40 bytes an instruction, and 70 with flows. */
  limit?: number
  flows?: boolean
}

const DEFAULT_LIMIT_CYCLES = 20_000_000
const [WIDE, CALLS, STORES] = [1, 2, 8]
const RECORD_WORDS = 3

function joined(chunks: Uint32Array[]): Uint32Array {
  const all = new Uint32Array(chunks.reduce((sum, { length }) => sum + length, 0))
  let at = 0
  for (const chunk of chunks) {
    all.set(chunk, at)
    at += chunk.length
  }
  return all
}

function stepsOf(words: Uint32Array): Steps {
  const count = words.length / RECORD_WORDS
  const [address, stackPointer] = [new Uint32Array(count), new Uint32Array(count)]
  const [cycles, stalls, work, bytes, calls] = Array.from(
    { length: 5 },
    () => new Uint8Array(count),
  )
  const start = new Uint32Array(count + 1)
  for (let i = 0; i < count; i++) {
    const cost = words[RECORD_WORDS * i + 1]
    address[i] = words[RECORD_WORDS * i]
    stackPointer[i] = words[RECORD_WORDS * i + 2]
    cycles[i] = cost
    stalls[i] = cost >> 8
    work[i] = cost >> 16
    bytes[i] = (cost >> 24) & WIDE ? 4 : 2
    calls[i] = (cost >> 24) & CALLS ? 1 : 0
    start[i + 1] = start[i] + cycles[i]
  }
  return { count, address, start, cycles, stalls, work, bytes, calls, stackPointer }
}

function accessesOf(words: Uint32Array): Accesses {
  const count = words.length / RECORD_WORDS
  const [step, address] = [new Uint32Array(count), new Uint32Array(count)]
  const [bytes, stores] = [new Uint8Array(count), new Uint8Array(count)]
  for (let i = 0; i < count; i++) {
    step[i] = words[RECORD_WORDS * i]
    address[i] = words[RECORD_WORDS * i + 1]
    bytes[i] = words[RECORD_WORDS * i + 2] & ~STORES
    stores[i] = words[RECORD_WORDS * i + 2] & STORES ? 1 : 0
  }
  return { count, step, address, bytes, stores }
}

/** As `program.call`, with the trace. Throws BoardFault. */
export function traceCall(
  program: Program,
  target: string | number,
  args: readonly number[],
  { limit = DEFAULT_LIMIT_CYCLES, flows = false }: TraceOptions = {},
): Call & { trace: Trace } {
  const streams: Uint32Array[][] = [[], [], []]
  const record = (stream: number, words: Uint32Array) => streams[stream].push(words.slice())
  const call = program.call(target, args, { limit, recorder: { flows, record } })
  const [steps, accesses, flowWords] = streams.map(joined)
  const trace = {
    steps: stepsOf(steps),
    accesses: accessesOf(accesses),
    stackPointer: program.stackPointerFor(args),
    flows: flowWords,
  }
  return Object.assign(call, { trace })
}
