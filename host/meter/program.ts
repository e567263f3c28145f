/** An ELF file on a bare Cortex-M core: no peripherals, no start-up code, and a stack of its own. */
import { BoardFault, Machine } from '#wasm/board/machine.ts'
import { type Cost, type SymbolCost, Tally } from './costs.ts'
import { parseElf } from './elf.ts'
import { type Layout, layoutFor } from './layout.ts'
import { Symbols } from './symbols.ts'

export const CPUS = ['m0', 'm4'] as const
export type Cpu = (typeof CPUS)[number]

export const DEFAULT_LIMIT_CYCLES = 200_000_000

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

export interface CallOptions {
  /** In cycles. */
  limit?: number
  watcher?: Watcher
}

const [SP, S0] = [13, 32]
const REGISTER_ARGUMENTS = 4
const range = (from: number, to: number): number[] =>
  Array.from({ length: to - from + 1 }, (_, i) => from + i)
const CALLEE_SAVED = [...range(4, 11), ...range(S0 + 16, S0 + 31)]
const sentinel = (register: number): number => 0xcafe_0000 + 0x0101 * register

function registerName(index: number): string {
  if (index === SP) return 'sp'
  return index < S0 ? `r${index}` : `s${index - S0}`
}

/** Memory lasts from one call to the next. */
export class Program {
  private placedBytes = 0
  private tally = new Tally()
  private watcher?: Watcher

  private constructor(
    private readonly machine: Machine,
    private readonly layout: Layout,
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
        self.tally.add(address >>> 0, instructions, cycles, stalls),
      branched: (target) => self.watcher?.branched(target >>> 0),
      leaked: (kind, address) => self.watcher?.leaked(kind, address >>> 0),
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
    const { limit = DEFAULT_LIMIT_CYCLES, watcher } = options
    const { exports } = this.machine
    const entry = typeof target === 'string' ? this.symbols.entryOf(target) : target
    const sp = this.prepare(args)
    this.watch(watcher, sp)
    const [cycles, instructions] = [exports.cycles(), exports.instructions()]
    this.run(entry, limit)
    exports.forgetCode() // which tallies

    const { registers, symbols, tally } = this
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

  /** Returns the stack pointer. */
  private prepare(args: readonly number[]): number {
    this.machine.exports.startCore(this.cpu === 'm4')
    this.tally = new Tally()
    const stacked = Uint32Array.from(args.slice(REGISTER_ARGUMENTS))
    const { stack, returnAddress } = this.layout
    const sp = stack.address + ((stack.size - stacked.byteLength) & ~7)
    if (stacked.length > 0) this.write(sp, stacked)

    const { registers } = this
    registers.set(args.slice(0, REGISTER_ARGUMENTS))
    for (const index of CALLEE_SAVED) registers[index] = sentinel(index)
    registers.set([sp, returnAddress + 1], SP)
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

  private run(entry: number, limit: number): void {
    const { exports } = this.machine
    try {
      if (exports.call(entry, this.layout.returnAddress, limit, this.watcher !== undefined)) return
      throw new BoardFault(`No return within ${limit} cycles`, exports.programCounter() >>> 0)
    } catch (error) {
      if (!(error instanceof BoardFault)) throw error
      throw new BoardFault(error.reason, error.address, this.symbols.functionAt(error.address))
    }
  }
}
