/** A conversation, with all that it takes to draw it: who played, and what each check compared. */
import type { Core } from '#wasm/core/core.ts'
import { fingerprintOf } from '../ake/party.ts'
import { AKE } from '../ake/protocol.ts'
import { expectedAuth, type Verification, verification } from '../ake/recompute.ts'
import type { Identity, Operation, Outcome } from '../peers/peer.ts'
import type { Conversation } from '../runs/conversation.ts'
import type { PublicKeys, Role, Run } from '../runs/run.ts'
import type { Attack, Tactic } from './mallory.ts'

const NOTHING = new Uint8Array()

export type Setting = Pick<Run, 'scheme' | 'coins' | Role>

export interface Scene extends Conversation {
  readonly scheme: string
  readonly isPrivate: boolean
  readonly peers: Readonly<Record<Role, Identity>>
  /** Null if nobody is on the wire. */
  readonly mallory: (Attack['mallory'] & { readonly tactic: Tactic }) | null
  /** Null in a scheme that authenticates nobody. */
  readonly authentication: {
    readonly fingerprints: Readonly<Record<'own' | 'pinned', PublicKeys> & { mallory: Uint8Array }>
    readonly sig1: Verification
    readonly sig2: Verification | null
    /** Null if Alice never looked, or if the run is private. */
    readonly expectedAuth: Uint8Array | null
  } | null
}

/** A finished run, as its two sides lived it. */
export function conversationIn(run: Run): Conversation {
  const { msgA, msgB, publicKeys = { alice: NOTHING, bob: NOTHING } } = run
  const outcome = (step: Operation, message: Uint8Array, key: Uint8Array): Outcome => ({
    message,
    key,
    count: run.counts[step],
    coins: null,
  })
  return {
    publicKeys,
    pinned: { alice: publicKeys.bob, bob: publicKeys.alice },
    outcomes: {
      keygen: outcome('keygen', msgA, NOTHING),
      encaps: outcome('encaps', msgB, run.keyB),
      decaps: outcome('decaps', NOTHING, run.keyA),
    },
    heard: { msgA, msgB },
    stop: null,
  }
}

/** `core` works the checks again, which replaces the secrets of its routines. */
export function sceneOf(
  core: Core,
  { scheme, coins, alice, bob }: Setting,
  conversation: Conversation,
  mallory: Scene['mallory'],
): Scene {
  const { publicKeys, pinned, heard } = conversation
  const scene = { ...conversation, scheme, isPrivate: !coins, peers: { alice, bob }, mallory }
  if (scheme !== AKE) return { ...scene, authentication: null }

  const both = (keys: PublicKeys): PublicKeys => ({
    alice: fingerprintOf(keys.alice),
    bob: fingerprintOf(keys.bob),
  })
  const authentication = {
    fingerprints: {
      own: both(publicKeys),
      pinned: both(pinned),
      mallory: mallory ? fingerprintOf(mallory.publicKey) : NOTHING,
    },
    sig1: verification(core, 'sig1', pinned.bob, heard.msgA),
    sig2: heard.msgB ? verification(core, 'sig2', pinned.alice, heard.msgB) : null,
    expectedAuth:
      coins && heard.msgB ? expectedAuth(core, coins.a, pinned.alice, heard.msgB) : null,
  }
  return { ...scene, authentication }
}
