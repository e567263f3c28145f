import type { Core } from '#wasm/core/core.ts'
import { AKE } from '../ake/protocol.ts'
import { firstWrongSignedValue } from '../ake/recompute.ts'
import { sameBytes } from '../bytes.ts'
import { converse } from './conversation.ts'
import { type Plan, partiesOf } from './parties.ts'
import type { KnownCoins, Run } from './run.ts'

/** `core` checks a seeded run afterwards. */
export async function exchange(core: Core, plan: Plan): Promise<{ run: Run; known: KnownCoins }> {
  const { scheme, variant, alice, bob, coins } = plan
  const { outcomes, pinned, stop } = await converse(await partiesOf(plan), coins)
  const { keygen, encaps, decaps } = outcomes
  if (!encaps || !decaps) throw new Error(stop?.sentence)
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
    ...(scheme.name === AKE && { publicKeys: { alice: pinned.bob, bob: pinned.alice } }),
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
  if (run.scheme === AKE) return firstWrongSignedValue(core, run, run.coins)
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
