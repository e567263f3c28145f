/** BLISS-B signatures on any peer. */
import { sha3_512 } from '@noble/hashes/sha3.js'
import { MAX_PARCEL_BYTES } from '#wasm/core/routines.ts'
import { concatBytes } from '../bytes.ts'
import type { Peer, RoutineOutcome } from '../peers/peer.ts'
import { LEVELS, type Level, PUBLIC_KEY_BYTES, signatureBytes } from './levels.ts'

export const COINS_BYTES = 32

export interface Signer {
  readonly peer: Peer
  readonly level: Level
  readonly variant: string
}

/** A message that does not fit beside `before` in one request goes as its digest. */
function runOnMessage(
  { peer, level, variant }: Signer,
  operation: 'sign' | 'verify',
  before: Uint8Array[],
  message: Uint8Array,
  coins?: Uint8Array | null,
): Promise<RoutineOutcome> {
  const fits = concatBytes(...before).length + message.length <= MAX_PARCEL_BYTES
  const name = `${level.system}/${operation}${fits ? '' : '-digest'}`
  const input = concatBytes(...before, fits ? message : sha3_512(message))
  return peer.run({ name, variant, coins, input })
}

/** The output is the public key. The peer keeps the secret one. Null coins make it private. */
export async function makeKey(signer: Signer, coins: Uint8Array | null): Promise<RoutineOutcome> {
  const { peer, level, variant } = signer
  if (coins && coins.length !== COINS_BYTES) {
    throw new Error(`${level.system} takes ${COINS_BYTES} bytes of coins, not ${coins.length}.`)
  }
  return peer.run({ name: `${level.system}/keygen`, variant, coins })
}

/** The output is the signature, under the peer's last key. */
export const sign = (
  signer: Signer,
  message: Uint8Array,
  coins: Uint8Array | null,
): Promise<RoutineOutcome> => runOnMessage(signer, 'sign', [], message, coins)

function checkLengths(level: Level, publicKey: Uint8Array, signature: Uint8Array): void {
  if (publicKey.length !== PUBLIC_KEY_BYTES) {
    throw new Error(`A public key has ${PUBLIC_KEY_BYTES} bytes, not ${publicKey.length}.`)
  }
  if (signature.length !== signatureBytes(level)) {
    const fitting = LEVELS.filter((other) => signatureBytes(other) === signature.length)
    const hint = fitting.map(({ number }) => number).join(' or ')
    throw new Error(
      `A signature of level ${level.number} has ${signatureBytes(level)} bytes, ` +
        `not ${signature.length}.${hint && ` This one may be of level ${hint}.`}`,
    )
  }
}

export async function verify(
  signer: Signer,
  publicKey: Uint8Array,
  message: Uint8Array,
  signature: Uint8Array,
): Promise<Pick<RoutineOutcome, 'count'> & { valid: boolean }> {
  checkLengths(signer.level, publicKey, signature)
  const { output, count } = await runOnMessage(signer, 'verify', [publicKey, signature], message)
  return { valid: output[0] === 1, count }
}
