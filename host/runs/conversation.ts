/** Two parties, two messages, and a wire on which someone may sit. */
import { RoutineRefusal } from '#wasm/core/routines.ts'
import { CHECKS, type Check } from '../ake/protocol.ts'
import type { Operation, Outcome } from '../peers/peer.ts'
import type { Coins, PublicKeys, Role } from './run.ts'

/** A peer in one scheme, with its long-term key if the scheme has them. */
export interface Party {
  /** Empty in a scheme that authenticates nobody, where pinning does nothing. */
  readonly publicKey: Uint8Array
  pin(publicKey: Uint8Array): Promise<void>
  /** Alice's decaps takes the coins of her keygen. */
  perform(operation: Operation, coins: Uint8Array | null, message?: Uint8Array): Promise<Outcome>
}

export type Parties = Readonly<Record<Role, Party>>

/** Each takes what was sent, and gives what arrives. One that is absent lets it pass. */
export interface Interceptor {
  introduce?(publicKeys: PublicKeys): PublicKeys
  toBob?(msgA: Uint8Array): Promise<Uint8Array>
  toAlice?(msgB: Uint8Array): Promise<Uint8Array>
}

/** A failed check, which leaves that side with no key. */
export interface Stop {
  readonly role: Role
  readonly check: Check
  readonly sentence: string
}

export interface Conversation {
  readonly publicKeys: PublicKeys
  /** The key that each side takes for the other's. */
  readonly pinned: PublicKeys
  /** What each step sent, and its key. A step that failed or never came has none. */
  readonly outcomes: { keygen: Outcome; encaps?: Outcome; decaps?: Outcome }
  /** The messages as they arrived. */
  readonly heard: { msgA: Uint8Array; msgB?: Uint8Array }
  readonly stop: Stop | null
}

function stopIn(error: unknown, role: Role): Stop {
  const reason = error instanceof RoutineRefusal ? error.reason : ''
  const check = CHECKS.find((name) => reason.startsWith(`${name} `))
  if (!check) throw error
  const name = role === 'alice' ? 'Alice' : 'Bob'
  return { role, check, sentence: `${name} ended the run with no key: ${reason}.` }
}

export async function converse(
  { alice, bob }: Parties,
  coins: Coins | null,
  wire: Interceptor = {},
): Promise<Conversation> {
  const publicKeys = { alice: alice.publicKey, bob: bob.publicKey }
  const introduced = wire.introduce?.(publicKeys) ?? publicKeys
  const pinned = { alice: introduced.bob, bob: introduced.alice }
  await alice.pin(pinned.alice)
  await bob.pin(pinned.bob)

  const keygen = await alice.perform('keygen', coins?.a ?? null)
  const outcomes: Conversation['outcomes'] = { keygen }
  const heard: Conversation['heard'] = {
    msgA: (await wire.toBob?.(keygen.message)) ?? keygen.message,
  }
  const ended = (stop: Stop | null): Conversation => ({ publicKeys, pinned, outcomes, heard, stop })
  try {
    outcomes.encaps = await bob.perform('encaps', coins?.b ?? null, heard.msgA)
  } catch (error) {
    return ended(stopIn(error, 'bob'))
  }
  heard.msgB = (await wire.toAlice?.(outcomes.encaps.message)) ?? outcomes.encaps.message
  try {
    outcomes.decaps = await alice.perform('decaps', coins?.a ?? null, heard.msgB)
  } catch (error) {
    return ended(stopIn(error, 'alice'))
  }
  return ended(null)
}
