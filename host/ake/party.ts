/** One side of ake, on any peer. */
import { sha3_256, shake256 } from '@noble/hashes/sha3.js'
import { RoutineRefusal } from '#wasm/core/routines.ts'
import { FINGERPRINT_BYTES, SEED_BYTES } from '#wasm/core/scheme.ts'
import { concatBytes, sameBytes } from '../bytes.ts'
import type { Job, Peer, RoutineOutcome } from '../peers/peer.ts'
import type { Party } from '../runs/conversation.ts'
import { AKE, AKE_STEPS } from './protocol.ts'

const NOTHING = new Uint8Array()

export const fingerprintOf = (publicKey: Uint8Array): Uint8Array =>
  sha3_256(publicKey).slice(0, FINGERPRINT_BYTES)

/** In a seeded run, a side's long-term key follows from its coins too. */
export const identityCoins = (coins: Uint8Array): Uint8Array =>
  shake256(concatBytes(new TextEncoder().encode('identity'), coins), { dkLen: SEED_BYTES })

/** With no coins, the peer keeps the private key that it has, or else draws one. */
export async function signingParty(peer: Peer, { variant, coins }: Job): Promise<Party> {
  const run = (routine: string, given: Uint8Array | null, input?: Uint8Array) =>
    peer.run({ name: `${AKE}/${routine}`, variant, coins: given, input })
  const noCoins = coins && NOTHING
  const makeKey = (): Promise<RoutineOutcome> => run('identity', coins && identityCoins(coins))
  const keptKey = (): Promise<RoutineOutcome> =>
    run('public-key', null).catch((error: unknown) => {
      if (error instanceof RoutineRefusal) return makeKey()
      throw error
    })

  return {
    publicKey: (await (coins ? makeKey() : keptKey())).output,
    async pin(publicKey) {
      const { output } = await run('pin', noCoins, publicKey)
      if (!sameBytes(output, fingerprintOf(publicKey))) {
        throw new Error(`${peer.identity.name} pinned another key than it was given.`)
      }
    },
    async perform(operation, fresh, message) {
      const given = operation === 'decaps' ? noCoins : fresh
      const { output, key, count, drawn } = await run(AKE_STEPS[operation], given, message)
      return { message: output, key, count, coins: given ?? drawn ?? null }
    },
  }
}
