/** The names and sizes of the authenticated key exchange. See docs/ake.md. */
import type { Operation } from '../peers/peer.ts'

export const AKE = 'ake'

/** The key exchange that it signs. Both take the same coins. */
export const INNER_SCHEME = 'jarjar-simple'

export const SIGNER = 'bliss-b3'

/** The routine that holds each operation of the inner scheme. */
export const AKE_STEPS = {
  keygen: 'keygen-a',
  encaps: 'shared-b',
  decaps: 'shared-a',
} as const satisfies Record<Operation, string>

export type MessageName = 'msgA' | 'msgB'

export const FIELDS = {
  ke: { message: 'msgA', at: 0, bytes: 928 },
  sig1: { message: 'msgA', at: 928, bytes: 1596 },
  c: { message: 'msgB', at: 0, bytes: 1088 },
  auth: { message: 'msgB', at: 1088, bytes: 32 },
  sig2: { message: 'msgB', at: 1120, bytes: 1596 },
} as const
export type Field = keyof typeof FIELDS

export const fieldsOf = (message: MessageName): Field[] =>
  (Object.keys(FIELDS) as Field[]).filter((field) => FIELDS[field].message === message)

export const fieldIn = (message: Uint8Array, field: Field): Uint8Array =>
  message.subarray(FIELDS[field].at, FIELDS[field].at + FIELDS[field].bytes)

/** In the order in which they are made. The core's reason for refusing starts with the name. */
export const CHECKS = ['sig1', 'sig2', 'auth'] as const
export type Check = (typeof CHECKS)[number]
