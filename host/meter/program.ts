/** An ELF file on a bare Cortex-M core: no peripherals, no start-up code, and a stack of its own. */
import { BoardFault, Machine, MODES } from '#wasm/board/machine.ts'
import { type Cost, type SymbolCost, Tally } from './costs.ts'
import { parseElf } from './elf.ts'
import { type Layout, layoutFor } from './layout.ts'
import { Symbols } from './symbols.ts'

export const CPUS = ['m0', 'm4'] as const
export type Cpu = (typeof CPUS)[number]

export const DEFAULT_LIMIT_CYCLES = 200_000_000

/** How the reason of a fault begins if the cycles ran out. */
export const NO_RETURN = 'No return'

export interface Call {
  /** Modelled at zero wait states, from the first instruction through the return. */
  cycles: number
  instructions: number
  /** r0, unsigned. */
  returned: number
  /** Each function's own cost, dearest first. */
  readonly profile: SymbolCost[]
  /** Each instruction's cost, by its address. */
  readonly costs: Map<number, Cost>
  /** The deepest that the stack pointer went. */
  stackBytes: number
  /** Registers that a function must preserve and this one did not, such as "r7", "sp" or "s16". */
  clobbered: string[]
}

export interface Span {
  address: number
  count: number
}

/** Follows secrets through a call. See secrets.ts. */
export interface Watcher {
  secretMemory: readonly Span[]
  /** Positions in the list of arguments. */
  secretArguments: readonly number[]
  branched(target: number): void
  leaked(kind: number, address: number): void
}

/** Takes down a call. See trace.ts. */
export interface Recorder {
  flows: boolean
  /** The words are lent, not given. */
  record(stream: number, words: Uint32Array): void
}

/** Keeps what a register holds after each of the first `visits` runs of an instruction. */
export interface Tap {
  address: number
  register: number
  visits: number
}

export interface CallOptions {
  /** In cycles. */
  limit?: number
  watcher?: Watcher
  recorder?: Recorder
}

const TAP_WORDS = 5
const [SP, S0] = [13, 32]
const REGISTER_ARGUMENTS = 4
const range = (from: number, to: number): number[] =>
  Array.from({ length: to - from + 1 }, (_, i) => from + i)
const CALLEE_SAVED = [...range(4, 11), ...range(S0 + 16, S0 + 31)]
const sentinel = (register: number): number => 0xcafe_0000 + 0x0101 * register

export function registerName(index: number): string {
  if (index === SP) return 'sp'
  return index < S0 ? `r${index}` : `s${index - S0}`
}

/** Memory lasts from one call to the next. */
export class Program {
  private placedBytes = 0
  private tally?: Tally
  private watcher?: Watcher
  private recorder?: Recorder
  private tapSpace = { at: 0, words: 0 }

  private constructor(
    private readonly machine: Machine,
    readonly layout: Layout,
    readonly symbols: Symbols,
    readonly cpu: Cpu,
  ) {}

  /** `module` is board.wasm. Data is loaded at the address where it runs. */
  static async load(module: WebAssembly.Module, elf: Uint8Array, cpu: Cpu): Promise<Program> {
    if (!CPUS.includes(cpu))
      throw new Error(`Unknown cpu "${cpu}". Choose from ${CPUS.join(', ')}.`)
    const { segments, symbols } = parseElf(elf)
    const layout = layoutFor(segments)
    const machine = await Machine.create(module, {
      tally: (address, instructions, cycles, stalls) =>
        self.tally?.add(address >>> 0, instructions, cycles, stalls),
      branched: (target) => self.watcher?.branched(target >>> 0),
      leaked: (kind, address) => self.watcher?.leaked(kind, address >>> 0),
      traced: (stream, at, count) => self.recorder?.record(stream, machine.words(at, count)),
    })
    const self = new Program(machine, layout, new Symbols(symbols), cpu)
    for (const { address, size, writable } of layout.regions) {
      machine.exports.map(address, size, writable)
    }
    for (const { address, bytes } of layout.pieces) machine.write(address, bytes)
    return self
  }

  address(symbol: string): number {
    return this.symbols.get(symbol).value
  }

  /** Copies an array, or a number of zero bytes, to fresh memory on an 8-byte boundary. */
  place(contents: ArrayBufferView | number): number {
    const count = typeof contents === 'number' ? contents : contents.byteLength
    const { scratch } = this.layout
    const address = scratch.address + this.placedBytes
    if (this.placedBytes + count > scratch.size) {
      throw new Error(`The buffers are over the limit of ${scratch.size} bytes in all.`)
    }
    this.write(address, typeof contents === 'number' ? new Uint8Array(count) : contents)
    this.placedBytes += Math.ceil(count / 8) * 8
    return address
  }

  /** Lets later buffers take the place of every earlier one. */
  releaseBuffers(): void {
    this.placedBytes = 0
  }

  /** A copy with a buffer of its own, so `new Int16Array(copy.buffer)` works. */
  read(address: number, count: number): Uint8Array {
    return this.machine.read(address, count)
  }

  /** The memory itself, for data. Valid until the next change of taps. */
  view(address: number, count: number): Uint8Array {
    return this.machine.view(address, count)
  }

  write(address: number, { buffer, byteOffset, byteLength }: ArrayBufferView): void {
    this.machine.write(address, new Uint8Array(buffer, byteOffset, byteLength))
  }

  /** r0 to r14, and s0 to s31 from index 32. */
  get registers(): Uint32Array {
    return this.machine.registers
  }

  /** For a watcher: from now on these bytes are no secret. */
  disclose({ address, count }: Span): void {
    this.machine.exports.markMemory(address, count, false)
  }

  /** Runs a function, given by name or address, to its return. Throws BoardFault. */
  call(target: string | number, args: readonly number[] = [], options: CallOptions = {}): Call {
    const { limit = DEFAULT_LIMIT_CYCLES, watcher, recorder } = options
    const { exports } = this.machine
    const entry = typeof target === 'string' ? this.symbols.entryOf(target) : target
    exports.startCore(this.cpu === 'm4')
    const sp = this.prepare(args)
    const tally = new Tally()
    this.tally = tally
    this.recorder = recorder
    this.watch(watcher, sp)
    const [cycles, instructions] = [exports.cycles(), exports.instructions()]
    const mode = recorder ? (recorder.flows ? 'flows' : 'trace') : watcher ? 'secrets' : 'plain'
    this.run(entry, limit, mode)
    exports.forgetCode() // which tallies
    this.tally = this.recorder = undefined

    const { registers, symbols } = this
    const clobbered = CALLEE_SAVED.filter((index) => registers[index] !== sentinel(index))
    return {
      cycles: exports.cycles() - cycles,
      instructions: exports.instructions() - instructions,
      returned: registers[0],
      get profile() {
        return tally.byFunction(symbols)
      },
      get costs() {
        return tally.byAddress()
      },
      stackBytes: sp - (exports.lowestStackPointer() >>> 0),
      clobbered: [...clobbered, ...(registers[SP] === sp ? [] : [SP])].map(registerName),
    }
  }

  /** After a `call`: another, which keeps the decoded code and gives only its cycles. */
  repeat(entry: number, args: readonly number[], limit: number): number {
    const before = this.machine.exports.cycles()
    this.prepare(args)
    this.run(entry, limit, 'plain')
    return this.machine.exports.cycles() - before
  }

  /**
   * Replaces the taps, which must be in order of address, with at most three to an instruction.
   * Returns the memory that each later call fills with their samples, one tap after another.
   */
  tap(taps: readonly Tap[]): Uint32Array {
    const { machine } = this
    const listWords = TAP_WORDS * taps.length
    const words = taps.reduce((sum, { visits }) => sum + visits, listWords)
    if (words > this.tapSpace.words)
      this.tapSpace = { at: machine.exports.reserve(4 * words), words }
    const space = machine.words(this.tapSpace.at, words)
    let first = 0
    for (const [index, { address, register, visits }] of taps.entries()) {
      space.set([address, register, first, first + visits], TAP_WORDS * index)
      first += visits
    }
    machine.exports.setTaps(this.tapSpace.at, taps.length, this.tapSpace.at + 4 * listWords)
    return space.subarray(listWords)
  }

  /** Where a call with these arguments starts. */
  stackPointerFor(args: readonly number[]): number {
    const { address, size } = this.layout.stack
    return address + ((size - 4 * Math.max(args.length - REGISTER_ARGUMENTS, 0)) & ~7)
  }

  /** Returns the stack pointer. */
  private prepare(args: readonly number[]): number {
    const stacked = Uint32Array.from(args.slice(REGISTER_ARGUMENTS))
    const sp = this.stackPointerFor(args)
    if (stacked.length > 0) this.view(sp, stacked.byteLength).set(new Uint8Array(stacked.buffer))

    const { registers } = this
    registers.set(args.slice(0, REGISTER_ARGUMENTS))
    for (const index of CALLEE_SAVED) registers[index] = sentinel(index)
    registers.set([sp, this.layout.returnAddress + 1], SP)
    return sp
  }

  private watch(watcher: Watcher | undefined, sp: number): void {
    this.watcher = watcher
    if (!watcher) return
    const { markMemory, markRegister } = this.machine.exports
    for (const { address, size } of this.layout.regions) markMemory(address, size, false)
    for (const { address, count } of watcher.secretMemory) {
      this.read(address, count) // refuses a secret outside memory, which would go unfollowed
      markMemory(address, count, true)
    }
    for (const position of watcher.secretArguments) {
      if (position < REGISTER_ARGUMENTS) markRegister(position, true)
      else markMemory(sp + 4 * (position - REGISTER_ARGUMENTS), 4, true)
    }
  }

  private run(entry: number, limit: number, mode: keyof typeof MODES): void {
    const { exports } = this.machine
    try {
      if (exports.call(entry, this.layout.returnAddress, limit, MODES[mode])) return
      throw new BoardFault(`${NO_RETURN} within ${limit} cycles`, exports.programCounter() >>> 0)
    } catch (error) {
      if (!(error instanceof BoardFault)) throw error
      throw new BoardFault(error.reason, error.address, this.symbols.functionAt(error.address))
    }
  }
}
