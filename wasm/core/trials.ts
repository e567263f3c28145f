/** What a choice of parameters costs, found by running it. */
import type { Core } from './core.ts'
import type { Pointer } from './module.ts'
import { type Parameters, SEED_BYTES } from './scheme.ts'

/** See trials.c. */
interface Exports {
  trial(scheme: Pointer, seed: Pointer, number: number): number
  replyBytes(encodes: boolean, n: number, q: number, width: number, confirms: boolean): number
}

export interface Tally {
  readonly trials: number
  /** Exchanges whose keys differ. */
  readonly failures: number
  readonly wrongBits: number
}

const NO_TRIALS: Tally = { trials: 0, failures: 0, wrongBits: 0 }

/** Adds `count` whole exchanges to a tally. The same 32-byte seed gives the same exchanges. */
export function runTrials(
  core: Core,
  parameters: Parameters,
  seed: Uint8Array,
  count: number,
  earlier = NO_TRIALS,
): Tally {
  const { exports, memory } = core.wasm
  const { trial } = core.wasm.exportsAs<Exports>()
  const seedAt = exports.coinsAt()
  core.custom(parameters)
  memory.fill(0, seedAt, seedAt + SEED_BYTES)
  memory.subarray(seedAt, seedAt + SEED_BYTES).set(seed)
  let { trials, failures, wrongBits } = earlier
  while (trials < earlier.trials + count) {
    const wrong = trial(exports.customAt(), seedAt, trials++)
    failures += Math.sign(wrong)
    wrongBits += wrong
  }
  return { trials, failures, wrongBits }
}

/** The size of Bob's message. */
export function replyBytes(core: Core, parameters: Parameters): number {
  const { method, n, q, compressedBits, family } = parameters
  const exports = core.wasm.exportsAs<Exports>()
  return exports.replyBytes(method === 'encode', n, q, compressedBits, family === 'nist-cca')
}
