/** One bit of msg_b changed on the wire, in a CPA scheme and in the CCA scheme of its size. */
import type { Core } from '#wasm/core/core.ts'
import { type Family, type Scheme, SEED_BYTES } from '#wasm/core/scheme.ts'
import { emptyTrace } from '#wasm/core/trace.ts'
import { concatBytes, hex, sameBytes } from '../bytes.ts'
import { coinsFromSeed } from './coins.ts'
import type { Coins } from './run.ts'

export interface Reception {
  readonly scheme: string
  readonly sent: Uint8Array
  readonly received: Uint8Array
  /** The 256 bits that Bob encrypted, and those that Alice decrypted. */
  readonly bits: { readonly bob: Uint8Array; readonly alice: Uint8Array }
  /** Null in the CPA scheme, which checks nothing. */
  readonly check: { readonly reencrypted: Uint8Array; readonly isRejected: boolean } | null
  readonly keys: { readonly bob: Uint8Array; readonly alice: Uint8Array }
}

export interface Tampering {
  /** Of the message. Null if it was left alone. */
  readonly bit: number | null
  readonly cpa: Reception
  readonly cca: Reception
}

function receive(core: Core, scheme: Scheme, coins: Coins, bit: number | null): Reception {
  const trace = emptyTrace()
  const coinsA = coins.a.subarray(0, scheme.bytes.coinsA)
  const msgA = core.keygen(scheme, coinsA, { variant: 'portable' })
  const { msgB: sent, key } = core.encaps(scheme, msgA, coins.b, { trace })
  const received = sent.slice()
  if (bit !== null && bit < 8 * sent.length) received[bit >> 3] ^= 1 << (bit & 7)
  const keys = { bob: key, alice: core.decaps(scheme, received, { trace }) }
  const { nu, nu_prime, reencrypted, pre_key_prime, fallback } = trace.bytes
  const check = reencrypted ? { reencrypted, isRejected: sameBytes(pre_key_prime, fallback) } : null
  return { scheme: scheme.name, sent, received, bits: { bob: nu, alice: nu_prime }, check, keys }
}

/**
 * `coins` are those of a run of either scheme, so Alice has the same s in both. A bit of the
 * confirmation, which the CPA message lacks, leaves that message alone.
 */
export function tamper(core: Core, n: number, coins: Coins, bit: number | null): Tampering {
  const [cpa, cca] = (['nist-cpa', 'nist-cca'] satisfies Family[]).map(
    (family) => core.schemes.filter((scheme) => scheme.n === n && scheme.family === family)[0],
  )
  // A CPA run drew no fallback.
  const spare = coinsFromSeed(cca, hex(coins.a)).a.subarray(SEED_BYTES)
  const both = { a: concatBytes(coins.a, spare), b: coins.b }
  return { bit, cpa: receive(core, cpa, both, bit), cca: receive(core, cca, both, bit) }
}
