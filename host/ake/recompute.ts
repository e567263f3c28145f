/** A run of ake, worked again by the portable set. This replaces the secrets of the core's routines. */
import type { Core } from '#wasm/core/core.ts'
import { RoutineRefusal, type RoutineResult } from '#wasm/core/routines.ts'
import { emptyTrace, type Trace } from '#wasm/core/trace.ts'
import { PUBLIC_KEY_BYTES } from '../bliss/levels.ts'
import { concatBytes, sameBytes } from '../bytes.ts'
import type { Coins, Run } from '../runs/run.ts'
import { identityCoins } from './party.ts'
import { AKE, FIELDS, fieldIn, SIGNER } from './protocol.ts'

const variant = 'portable'
/** A signature ends with its challenge, after z1 and z†. */
const CHALLENGE_AT = 1536

const routinesOf =
  ({ routines }: Core) =>
  (routine: string, coins?: Uint8Array, input?: Uint8Array, trace?: Trace): RoutineResult =>
    routines.run({ name: `${AKE}/${routine}`, variant, coins, input }, trace)

/** Names the first value of a seeded run that does not follow from its coins. */
export function firstWrongSignedValue(core: Core, run: Run, coins: Coins): string | undefined {
  const call = routinesOf(core)
  const [bob, alice] = [coins.b, coins.a].map((own) => call('identity', identityCoins(own)).output)
  const differs = (value: Uint8Array, other?: Uint8Array): boolean =>
    !other || !sameBytes(value, other)
  if (differs(alice, run.publicKeys?.alice)) return 'public_key_a'
  if (differs(bob, run.publicKeys?.bob)) return 'public_key_b'

  call('pin', undefined, bob)
  if (differs(call('keygen-a', coins.a).output, run.msgA)) return 'msg_a'
  call('identity', identityCoins(coins.b))
  call('pin', undefined, alice)
  const { output, key } = call('shared-b', coins.b, run.msgA)
  if (differs(output, run.msgB)) return 'msg_b'
  if (differs(key, run.keyB)) return 'key_b'
  return differs(key, run.keyA) ? 'key_a' : undefined
}

/** The two sides of a signature's check. It needs public values alone. */
export interface Verification {
  readonly isValid: boolean
  /** The places of the ones in the challenge that the signature carries. */
  readonly carried: Uint16Array
  /** Those that the key and the message lead to. Null if the signature is malformed. */
  readonly recomputed: Uint16Array | null
}

export function verification(
  { routines }: Core,
  field: 'sig1' | 'sig2',
  publicKey: Uint8Array,
  message: Uint8Array,
): Verification {
  const signature = fieldIn(message, field)
  const input = concatBytes(publicKey, signature, message.subarray(0, FIELDS[field].at))
  const trace = emptyTrace()
  const { output } = routines.run({ name: `${SIGNER}/verify`, variant, input }, trace)
  const places = (bytes: Uint8Array): Uint16Array => new Uint16Array(Uint8Array.from(bytes).buffer)
  return {
    isValid: output[0] === 1,
    carried: places(signature.subarray(CHALLENGE_AT)),
    recomputed: trace.bytes.challenge ? places(trace.bytes.challenge) : null,
  }
}

/** What a seeded Alice expects auth to be. Null if the answer fails before she looks. */
export function expectedAuth(
  core: Core,
  coins: Uint8Array,
  pinned: Uint8Array,
  msgB: Uint8Array,
): Uint8Array | null {
  const call = routinesOf(core)
  const trace = emptyTrace()
  call('identity', identityCoins(coins))
  call('pin', undefined, pinned)
  call('keygen-a', coins)
  try {
    call('shared-a', undefined, msgB, trace)
  } catch (error) {
    if (!(error instanceof RoutineRefusal)) throw error
  }
  return trace.bytes.auth ?? null
}

/** For a run from a file, private or not. */
export function checkSignatures(core: Core, { scheme, publicKeys, msgA, msgB }: Run): void {
  if (scheme !== AKE) {
    if (publicKeys) throw new Error(`It has publicKeys, and ${scheme} has none.`)
    return
  }
  if (publicKeys?.alice.length !== PUBLIC_KEY_BYTES || publicKeys.bob.length !== PUBLIC_KEY_BYTES) {
    throw new Error(`A run of ${AKE} needs two publicKeys of ${PUBLIC_KEY_BYTES} bytes.`)
  }
  if (!verification(core, 'sig1', publicKeys.alice, msgA).isValid) {
    throw new Error("Its msgA does not bear Alice's signature.")
  }
  if (!verification(core, 'sig2', publicKeys.bob, msgB).isValid) {
    throw new Error("Its msgB does not bear Bob's signature.")
  }
}
