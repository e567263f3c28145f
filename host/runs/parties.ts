/** From peers to the parties of a run, in any scheme. */
import { checkLength, type Scheme } from '#wasm/core/scheme.ts'
import { signingParty } from '../ake/party.ts'
import { AKE } from '../ake/protocol.ts'
import { checkCall, checkJob, type Job, type Peer } from '../peers/peer.ts'
import type { Parties, Party } from './conversation.ts'
import type { Coins } from './run.ts'

export interface Plan {
  readonly scheme: Scheme
  readonly variant: string
  readonly alice: Peer
  readonly bob: Peer
  /** Null for a private run. */
  readonly coins: Coins | null
}

/** A peer has one long-term key. So where both roles name one kind of peer, ake needs a second. */
export const seatOfBob = (cast: Record<'scheme' | 'alice' | 'bob', string>): number =>
  cast.scheme === AKE && cast.alice === cast.bob ? 1 : 0

export async function partyOf(peer: Peer, job: Job): Promise<Party> {
  if (job.scheme.name === AKE) return signingParty(peer, job)
  return {
    publicKey: new Uint8Array(),
    async pin() {},
    perform: (operation, coins, message) => peer.perform(operation, { ...job, coins }, message),
  }
}

/** Nothing starts unless both peers can do their part. */
export async function partiesOf({ scheme, variant, alice, bob, coins }: Plan): Promise<Parties> {
  const aliceJob = { scheme, variant, coins: coins?.a ?? null }
  const bobJob = { scheme, variant, coins: coins?.b ?? null }
  const check = (peer: Peer, job: Job): void =>
    scheme.name === AKE ? checkCall(peer, { ...job, name: AKE }) : checkJob(peer, job)
  check(alice, aliceJob)
  check(bob, bobJob)
  if (scheme.name === AKE && alice === bob) {
    throw new Error(
      `${alice.identity.name} has one signing key, so it cannot play both roles of ake.`,
    )
  }
  if (coins) {
    checkLength(scheme, 'coinsA', coins.a)
    checkLength(scheme, 'coinsB', coins.b)
  }
  return { alice: await partyOf(alice, aliceJob), bob: await partyOf(bob, bobJob) }
}
