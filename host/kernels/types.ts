/** What the kernel bench is asked and what it answers. Both are plain data that a worker can post. */
import type { SourceLine } from '../meter/lines.ts'
import type { Cpu } from '../meter/program.ts'
import type { LeakKind } from '../meter/secrets.ts'
import type { Cause } from '../meter/trace.ts'

/** Both ends are included. */
export interface Range {
  low: number
  high: number
}

export interface KernelRequest {
  /** The function: a symbol, or an address. */
  symbol: string | number
  cpu: Cpu
  /** Coefficients in `poly`. */
  n?: number
  /** With a modulus, the function is tested as a transform. Without, it is only profiled. */
  q?: number
  /**
   * `poly` for the coefficients; `out` for a separate result; `&NAME` for a pointer to a word that
   * holds an address; or anything in the notation of `meter`. Just `poly` by default.
   */
  args?: readonly string[]
  /** Of the inputs; 0 to q − 1 by default. */
  range?: Range
  /** Probed by default. */
  width?: Width
  /** Added to the coefficients as they are stored, and repeated along them. */
  bias?: readonly number[]
  /** Which layer pays for a multiplication between two. Probed by default. */
  multiplies?: Multiplies
  /** Cycles after which one call is given up. */
  limit?: number
  seed?: number
  /** Those that the file was compiled with, for the record. */
  flags?: readonly string[] | null
}

export type Width = 16 | 32
/** Before its butterflies' sums, as Cooley–Tukey's, or after them, as Gentleman–Sande's. */
export type Multiplies = 'before' | 'after'
/** docs/kernel-bench.md defines these. */
export type Order = 'natural' | 'reversed' | 'interleaved' | 'fully-reversed' | 'split' | 'unnamed'

/** The transform that a kernel computes, or was meant to. */
export interface Convention {
  direction: 'forward' | 'inverse'
  ring: 'negacyclic' | 'cyclic'
  /** Fewer than log₂ n if the transform is incomplete. */
  layers: number
  /** Of the forward transform, in [0, q). */
  root: number
  /** The result is this many times the true transform's or its true inverse's, in [0, q). */
  factor: number
  /** Such as "−2^32", if it has so short a name. */
  factorName: string | null
  inputOrder: Order
  outputOrder: Order
  /** Tells one unnamed order from another. */
  orderDigest: string | null
  signedOutput: boolean
}

/** An instruction. The file and line are null without debugging information. */
export interface Place {
  address: number
  symbol: string
  file: SourceLine['file'] | null
  line: SourceLine['line'] | null
}

export type CyclesByCause = Record<Cause, number>

export interface Layer {
  cycles: number
  causes: CyclesByCause
  /** Of the sums and differences that it made, over all passing tests. Null if none was legible. */
  range: Range | null
  /** The sweep over the coefficients that holds it, from 1. Merged layers share one. */
  pass: number
}

/** An instruction that ran. */
export interface ListedInstruction extends Place {
  /** In hex, halfword by halfword. */
  encoding: string
  text: string
  visits: number
  cycles: number
  stalls: number
  work: Exclude<Cause, 'stall'>
  /** Those that it works for, from 1, with 0 for `other`. */
  layers: number[]
}

export const AREAS = ['coefficients', 'tables', 'stack', 'other'] as const

/** Loads and stores in order of time, as columns. A long run is thinned evenly. */
export interface MemoryAccesses {
  /** Before thinning. */
  total: number
  cycle: Uint32Array
  /** An index into AREAS. */
  area: Uint8Array
  /** The coefficient's index; bytes below the top of the stack; or else the address. */
  position: Uint32Array
  /** 1 for a store. */
  stores: Uint8Array
  /** From 1, with 0 for `other`. */
  layer: Uint8Array
}

/** Why a transform is wrong. */
export interface Mistake {
  /** `constant` if it fails on the smallest inputs, as a wrong twiddle does. */
  kind: 'constant' | 'overflow'
  message: string
  foundBy: 'impulse' | 'random' | 'extreme' | 'search'
  /** The shrunken failing input: its entries that are not zero. */
  input: { index: number; value: number }[]
  /** The first wrong output for that input, modulo q. Null if no transform was recognised. */
  output: { index: number; expected: number; actual: number } | null
  /** From 1. */
  layer: number | null
  /** The place in the polynomial of the first value that goes wrong. */
  index: number | null
  place: Place | null
  /** Usual ranges of input on which the same tests find nothing. */
  passingRanges: Range[]
}

/** Something that no function may do. */
export interface Violation {
  kind: 'fault' | 'endless' | 'clobbered' | 'stray-write'
  /** Without the place. */
  message: string
  place: Place
}

export interface SecretUse {
  kind: LeakKind
  place: Place
  times: number
}

export interface Warning {
  kind:
    | 'unnamed-order'
    | 'no-twist'
    | 'not-a-transform'
    | 'no-secrets'
    | 'missing-argument'
    | 'too-long'
  message: string
}

export type Histogram = { cycles: number; runs: number }[]

export interface Conditions {
  origin: 'modelled'
  cpu: Cpu
  waitStates: 0
  /** As the file names it. */
  compiler: string | null
  flags: string[] | null
  /** SHA-256 of the ELF file. */
  build: string
  symbol: string
  args: string[]
  n: number | null
  q: number | null
  range: Range | null
  seed: number
}

export interface Analysis {
  conditions: Conditions
  /** False for a mistake or a violation. Null for a sound function that is no transform. */
  correct: boolean | null
  /** Null if it never returned, or was given no secret. */
  constantTime: boolean | null
  width: Width | null
  convention: Convention | null
  mistake: Mistake | null
  violations: Violation[]
  leaks: SecretUse[]
  warnings: Warning[]
  /** How many inputs of each kind were checked. */
  tests: { random: number; extreme: number; search: number }

  /** On one random input. Null if it never returned; what follows is then empty. */
  cycles: number | null
  instructions: number
  /** These add up to `cycles`. */
  causes: CyclesByCause
  /** In running order. With `other`, they add up to `cycles`. */
  layers: Layer[]
  /** Twists, scaling and reordering; everything, for a function with no layers. */
  other: { cycles: number; causes: CyclesByCause }
  multiplies: Multiplies | null
  outputRange: Range | null
  /** Bytes that the call touched: of code, of constant data, of stack and of static variables. */
  bytes: { code: number; tables: number; stack: number; statics: number }
  /** In order of address. */
  listing: ListedInstruction[]
  accesses: MemoryAccesses
  timing: { fixed: Histogram; random: Histogram }
}
