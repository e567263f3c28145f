import { shake256 } from '@noble/hashes/sha3.js'
import type { Scheme } from '#wasm/core/scheme.ts'
import { randomBytes } from '../bytes.ts'
import type { Coins } from './run.ts'

export function splitCoins({ bytes }: Scheme, joined: Uint8Array): Coins {
  return { a: joined.slice(0, bytes.coinsA), b: joined.slice(bytes.coinsA) }
}

export const coinBytes = ({ bytes }: Scheme): number => bytes.coinsA + bytes.coinsB

export const freshCoins = (scheme: Scheme): Coins =>
  splitCoins(scheme, randomBytes(coinBytes(scheme)))

/** Both sides' coins from a phrase: SHAKE-256 of it, trimmed, in Unicode's composed form. */
export function coinsFromSeed(scheme: Scheme, seed: string): Coins {
  const text = new TextEncoder().encode(seed.trim().normalize())
  return splitCoins(scheme, shake256(text, { dkLen: coinBytes(scheme) }))
}
