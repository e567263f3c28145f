import type { Core } from '#wasm/core/core.ts'
import { checkLength, type Scheme } from '#wasm/core/scheme.ts'
import { sameBytes } from '../bytes.ts'
import { checkJob, type Peer } from '../peers/peer.ts'
import type { Coins, KnownCoins, Run } from './run.ts'

export interface Plan {
  readonly scheme: Scheme
  readonly variant: string
  readonly alice: Peer
  readonly bob: Peer
  /** Null for a private run. */
  readonly coins: Coins | null
}

/** Nothing starts unless both peers can do their part. `core` checks a seeded run afterwards. */
export async function exchange(core: Core, plan: Plan): Promise<{ run: Run; known: KnownCoins }> {
  const { scheme, variant, alice, bob, coins } = plan
  const aliceJob = { scheme, variant, coins: coins?.a ?? null }
  const bobJob = { scheme, variant, coins: coins?.b ?? null }
  checkJob(alice, aliceJob)
  checkJob(bob, bobJob)
  if (coins) checkLength(scheme, 'coinsB', coins.b)

  const keygen = await alice.perform('keygen', aliceJob)
  const encaps = await bob.perform('encaps', bobJob, keygen.message)
  const decaps = await alice.perform('decaps', aliceJob, encaps.message)
  const run: Run = {
    scheme: scheme.name,
    variant,
    alice: alice.identity,
    bob: bob.identity,
    coins,
    msgA: keygen.message,
    msgB: encaps.message,
    keyA: decaps.key,
    keyB: encaps.key,
    counts: { keygen: keygen.count, encaps: encaps.count, decaps: decaps.count },
  }
  const wrong = firstWrongValue(core, run)
  if (wrong) {
    const peer = wrong.endsWith('_a') ? alice : bob
    throw new Error(`${peer.identity.name} gave a ${wrong} that does not follow from its coins.`)
  }
  return { run, known: { a: keygen.coins, b: encaps.coins } }
}

/** Recomputes a seeded run with the portable set, and names the first value that differs. */
export function firstWrongValue(core: Core, run: Run): string | undefined {
  if (!run.coins) return undefined
  const scheme = core.scheme(run.scheme)
  const options = { variant: 'portable' }
  const msgA = core.keygen(scheme, run.coins.a, options)
  const { msgB, key } = core.encaps(scheme, msgA, run.coins.b, options)
  const agrees = {
    msg_a: sameBytes(run.msgA, msgA),
    msg_b: sameBytes(run.msgB, msgB),
    key_b: sameBytes(run.keyB, key),
    key_a: sameBytes(run.keyA, core.decaps(scheme, msgB, options)),
  }
  return Object.entries(agrees).find(([, isRight]) => !isRight)?.[0]
}
