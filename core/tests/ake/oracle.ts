/** ake, composed from Node's hashes and from the two parts that outside vectors confirm. */
import { createHash } from 'node:crypto'
import { concatBytes } from '#host/bytes.ts'
import { nodePeers } from '#host/node.ts'

const { core } = await nodePeers('build').wasm()
const kem = core.scheme('jarjar-simple')
const variant = 'portable'

export const sha3 = (...pieces) =>
  new Uint8Array(
    createHash('sha3-256')
      .update(concatBytes(...pieces))
      .digest(),
  )

export const bytesOf = (label, outputLength) =>
  new Uint8Array(createHash('shake256', { outputLength }).update(label).digest())

const bliss = (routine, coins, input) =>
  core.routines.run({ name: `bliss-b3/${routine}`, variant, coins, input }).output

export function signed({ identity, coins }, text) {
  bliss('keygen', identity)
  return concatBytes(text, bliss('sign', coins.subarray(32), text))
}

export function sideOf(label, coins = bytesOf(label, 64), identity = bytesOf(`${label} key`, 32)) {
  const publicKey = bliss('keygen', identity)
  return { identity, coins, publicKey, fingerprint: sha3(publicKey).slice(0, 8) }
}

export function composed(alice, bob) {
  const ke = core.keygen(kem, alice.coins, { variant })
  const msgA = signed(alice, ke)
  const { msgB: c, key: k } = core.encaps(kem, ke, bob.coins, { variant })
  const msgB = signed(bob, concatBytes(c, sha3(k, msgA, c)))
  return { alice, bob, msgA, msgB, key: sha3(k, msgA, msgB) }
}

export const runOf = (seed) => composed(sideOf(`alice ${seed}`), sideOf(`bob ${seed}`))

const introduce = (self, other) => [
  { name: 'ake/identity', coins: self.identity },
  { name: 'ake/pin', input: other.publicKey },
]

export const callsOfBob = ({ alice, bob, msgA }, heard = msgA) => [
  ...introduce(bob, alice),
  { name: 'ake/shared-b', coins: bob.coins, input: heard },
]

export const callsOfAlice = ({ alice, bob, msgB }, heard = msgB) => [
  ...introduce(alice, bob),
  { name: 'ake/keygen-a', coins: alice.coins },
  { name: 'ake/shared-a', input: heard },
]
