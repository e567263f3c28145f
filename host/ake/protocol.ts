/** The names and sizes of the authenticated key exchange. See docs/ake.md. */
import type { Core } from '#wasm/core/core.ts'
import type { Scheme } from '#wasm/core/scheme.ts'
import type { Operation } from '../peers/peer.ts'
import type { Run } from '../runs/run.ts'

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

const bytesOf = (message: MessageName): number =>
  fieldsOf(message).reduce((sum, field) => sum + FIELDS[field].bytes, 0)

/** What a run can be of. ake has the parameters of its inner scheme, and longer messages. */
export function runSchemes(core: Core): Scheme[] {
  const inner = core.scheme(INNER_SCHEME)
  const bytes = { ...inner.bytes, msgA: bytesOf('msgA'), msgB: bytesOf('msgB') }
  return [...core.schemes, { ...inner, name: AKE, bytes }]
}

export function schemeNamed(core: Core, name: string): Scheme {
  const schemes = runSchemes(core)
  const scheme = schemes.find((each) => each.name === name)
  if (scheme) return scheme
  const names = schemes.map((each) => each.name).join(', ')
  throw new Error(`There is no scheme "${name}". Choose from ${names}.`)
}

/** The key exchange inside a run of ake, or the whole of any other. */
export function unsigned(core: Core, run: Run): Pick<Run, MessageName> & { scheme: Scheme } {
  const { msgA, msgB } = run
  if (run.scheme !== AKE) return { scheme: core.scheme(run.scheme), msgA, msgB }
  return { scheme: core.scheme(INNER_SCHEME), msgA: fieldIn(msgA, 'ke'), msgB: fieldIn(msgB, 'c') }
}
