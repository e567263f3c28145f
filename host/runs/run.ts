/** One finished exchange: what every view draws, and what files and links hold. */
import { sameBytes } from '../bytes.ts'
import type { Count, Identity, Operation } from '../peers/peer.ts'

export type Role = 'alice' | 'bob'

export const ROLE_IN: Readonly<Record<Operation, Role>> = {
  keygen: 'alice',
  encaps: 'bob',
  decaps: 'alice',
}

export interface Coins {
  readonly a: Uint8Array
  readonly b: Uint8Array
}

export type PublicKeys = Readonly<Record<Role, Uint8Array>>

/** A private run holds nothing secret, so any run may be saved or shown whole. */
export interface Run {
  readonly scheme: string
  readonly variant: string
  readonly alice: Identity
  readonly bob: Identity
  /** Null in a private run. */
  readonly coins: Coins | null
  readonly msgA: Uint8Array
  readonly msgB: Uint8Array
  /** In a private run, these are fingerprints. */
  readonly keyA: Uint8Array
  readonly keyB: Uint8Array
  readonly counts: Readonly<Record<Operation, Count | null>>
  /** In ake alone: each side's long-term public key, which the other has pinned. */
  readonly publicKeys?: PublicKeys
}

/** The coins that this side of the link knows. In a private run, only the browser's own. */
export interface KnownCoins {
  readonly a: Uint8Array | null
  readonly b: Uint8Array | null
}

export const keysAgree = (run: Run): boolean => sameBytes(run.keyA, run.keyB)
