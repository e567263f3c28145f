/** One seeded round of a system's operations: scripted on the core, then repeated on a board. */
import { shake256 } from '@noble/hashes/sha3.js'
import type { Core } from '#wasm/core/core.ts'
import type { RoutineCall, RoutineResult } from '#wasm/core/routines.ts'
import { sameBytes } from '../bytes.ts'
import type { Count, Peer, RoutineOutcome } from '../peers/peer.ts'

export interface Script {
  /** Runs one of the system's routines, with the seed's next coins unless others are given. */
  run(routine: string, input?: Uint8Array, coins?: Uint8Array): RoutineResult
  /** The seed's next bytes. */
  random(count: number): Uint8Array
}

export interface Workload {
  readonly system: string
  /** The routines to report, each of which a round runs once. It may run others besides. */
  readonly operations: readonly string[]
  /** Set for an exhibit whose time depends on its secrets. */
  readonly leaks?: boolean
  round(script: Script): void
}

export interface Step {
  readonly operation: string
  readonly call: Omit<RoutineCall, 'variant'>
  readonly expected: RoutineResult
}

/** The portable set is the oracle. This replaces whatever secret the core's routines held. */
export function stepsOf({ routines }: Core, workload: Workload, seed: string): Step[] {
  const stream = shake256.create().update(new TextEncoder().encode(seed))
  const random = (count: number): Uint8Array => stream.xof(count)
  const steps: Step[] = []
  const run: Script['run'] = (operation, input, coins) => {
    const name = `${workload.system}/${operation}`
    const call = { name, input, coins: coins ?? random(routines.coinsBytes(name)) }
    const expected = routines.run({ ...call, variant: 'portable' })
    steps.push({ operation, call, expected })
    return expected
  }
  workload.round({ run, random })
  return steps
}

/** Runs the step on a peer, which must give the core's bytes. */
export async function repeatStep(
  peer: Peer,
  { call, expected }: Step,
  variant: string,
): Promise<RoutineOutcome> {
  const outcome = await peer.run({ ...call, variant })
  if (!sameBytes(outcome.output, expected.output) || !sameBytes(outcome.key, expected.key)) {
    throw new Error(`${peer.identity.name} and the core disagree on ${call.name}.`)
  }
  return outcome
}

/** Each operation's count, with every byte checked against the core. */
export async function runRound(
  core: Core,
  peer: Peer,
  workload: Workload,
  { variant, seed }: { variant: string; seed: string },
): Promise<Record<string, Count | null>> {
  const counts: Record<string, Count | null> = {}
  for (const step of stepsOf(core, workload, seed)) {
    const { count } = await repeatStep(peer, step, variant)
    if (workload.operations.includes(step.operation)) counts[step.operation] = count
  }
  return counts
}
