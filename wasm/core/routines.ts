/** The core's named routines. Like a board, an instance holds one system's secrets at a time. */
import { type CoreInstance, type Pointer, untilNull } from './module.ts'
import { type Trace, TraceRecorder } from './trace.ts'

export const MAX_PARCEL_BYTES = 8192

export interface RoutineCall {
  /** SYSTEM/ROUTINE, such as `bliss-b1/sign`. */
  readonly name: string
  /** The set of kernels. */
  readonly variant: string
  /** Null in a private call: the peer draws its own, and gives a fingerprint in place of a key. */
  readonly coins?: Uint8Array | null
  readonly input?: Uint8Array
}

export interface RoutineResult {
  readonly output: Uint8Array
  /** Empty unless the routine gives one. */
  readonly key: Uint8Array
  /** The coins of a private call, if they were drawn on this side of the link. */
  readonly drawn?: Uint8Array
}

/** A routine said no, on any peer. */
export class RoutineRefusal extends Error {
  constructor(
    routine: string,
    readonly reason: string,
  ) {
    super(`${routine} refused: ${reason}.`)
  }
}

export function checkInput({ name, input }: RoutineCall): void {
  if (input && input.length > MAX_PARCEL_BYTES) {
    throw new Error(`${name} takes at most ${MAX_PARCEL_BYTES} bytes, not ${input.length}.`)
  }
}

/** See routines.c. */
interface Exports {
  parcelAt(): Pointer
  parcelLength(): number
  routineCoinsAt(): Pointer
  routineKeyAt(): Pointer
  routineKeyBytes(): number
  systemAt(set: Pointer, index: number): Pointer
  systemName(system: Pointer): Pointer
  systemN(system: Pointer): number
  routineName(system: Pointer, index: number): Pointer
  routineCoinsBytes(system: Pointer, index: number): number
  runRoutine(
    set: Pointer,
    system: Pointer,
    index: number,
    inputBytes: number,
    isPrivate: boolean,
    observed: boolean,
  ): Pointer
}

type Entry = readonly [set: Pointer, system: Pointer, index: number]

const NOTHING = new Uint8Array()

export class Routines {
  readonly systems: readonly string[]

  private readonly exports: Exports
  /** By the routine's name, then the variant. */
  private readonly entries = new Map<string, Map<string, Entry>>()

  constructor(
    private readonly wasm: CoreInstance,
    sets: ReadonlyMap<string, Pointer>,
  ) {
    const exports = wasm.exportsAs<Exports>()
    const systems = new Set<string>()
    for (const [variant, set] of sets) {
      for (const system of untilNull((index) => exports.systemAt(set, index))) {
        const systemName = wasm.text(exports.systemName(system))
        systems.add(systemName)
        for (const [index, text] of untilNull((i) => exports.routineName(system, i)).entries()) {
          const name = `${systemName}/${wasm.text(text)}`
          const variants = this.entries.get(name) ?? new Map<string, Entry>()
          this.entries.set(name, variants.set(variant, [set, system, index]))
        }
      }
    }
    this.exports = exports
    this.systems = [...systems]
  }

  coinsBytes(name: string): number {
    const [, system, index] = this.entry(name, 'portable')
    return this.exports.routineCoinsBytes(system, index)
  }

  /** Only the portable set fills a trace. */
  run(call: RoutineCall, trace?: Trace): RoutineResult {
    const { exports, wasm } = this
    const { name, variant, coins = NOTHING, input = NOTHING } = call
    const [set, system, index] = this.entry(name, variant)
    const coinsBytes = exports.routineCoinsBytes(system, index)
    checkInput(call)
    if (coins && coins.length !== coinsBytes) {
      throw new Error(`${name} takes ${coinsBytes} bytes of coins, not ${coins.length}.`)
    }

    const drawn = coins ? undefined : crypto.getRandomValues(new Uint8Array(coinsBytes))
    wasm.memory.set(coins ?? drawn ?? NOTHING, exports.routineCoinsAt())
    wasm.memory.set(input, exports.parcelAt())
    wasm.recorder = trace && new TraceRecorder(trace, exports.systemN(system))
    const problem = exports.runRoutine(set, system, index, input.length, !coins, !!trace)
    if (problem) throw new RoutineRefusal(name, wasm.text(problem))
    return {
      output: this.take(exports.parcelAt(), exports.parcelLength()),
      key: this.take(exports.routineKeyAt(), exports.routineKeyBytes()),
      drawn,
    }
  }

  private entry(name: string, variant: string): Entry {
    const variants = this.entries.get(name)
    if (!variants) throw new Error(`There is no routine "${name}".`)
    const entry = variants.get(variant)
    if (!entry) {
      throw new Error(
        `wasm has no variant "${variant}". It has ${[...variants.keys()].join(', ')}.`,
      )
    }
    return entry
  }

  private view(at: Pointer, count: number): Uint8Array {
    return this.wasm.memory.subarray(at, at + count)
  }

  private take(at: Pointer, count: number): Uint8Array {
    const bytes = this.view(at, count).slice()
    this.view(at, count).fill(0)
    return bytes
  }
}
