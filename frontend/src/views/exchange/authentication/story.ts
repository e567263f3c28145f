/** What happened in a scene, in words. Every claim is read off the scene's own bytes. */
import { sameBytes } from '#host/bytes.ts'
import type { Scene } from '#host/mallory/scene.ts'
import type { Role } from '#host/runs/run.ts'

export const NAMES = { alice: 'Alice', bob: 'Bob', mallory: 'Mallory' }
export type Person = keyof typeof NAMES

export const COLOURS = { alice: 'var(--alice)', bob: 'var(--bob)', mallory: 'var(--eve)' }

export const otherOf = (role: Role): Role => (role === 'alice' ? 'bob' : 'alice')

export type Beat =
  | 'introduction'
  | 'offer'
  | 'offer-arrives'
  | 'bob-checks'
  | 'answer'
  | 'answer-arrives'
  | 'alice-checks'
  | 'keys'

export const MOST_BEATS = 8

export const keyOf = ({ outcomes }: Scene, role: Role): Uint8Array | undefined =>
  outcomes[role === 'alice' ? 'decaps' : 'encaps']?.key

const areEqual = (a?: Uint8Array, b?: Uint8Array): boolean => !!a && !!b && sameBytes(a, b)

export const knowsKeyOf = (scene: Scene, role: Role): boolean =>
  areEqual(scene.mallory?.keys[role], keyOf(scene, role))

export const keysMatch = (scene: Scene): boolean =>
  areEqual(keyOf(scene, 'alice'), keyOf(scene, 'bob'))

export function headlineOf(scene: Scene): string {
  const { stop, mallory, scheme } = scene
  if (!mallory) return 'Each side signs its message, and checks the other against a pinned key'
  if (stop) return `Against ${scheme}, ${NAMES[stop.role]} catches Mallory at ${stop.check}`
  if (knowsKeyOf(scene, 'alice')) {
    const loot = knowsKeyOf(scene, 'bob') ? 'both keys' : "Alice's key"
    return `Against ${scheme}, Mallory holds ${loot}, and nobody notices`
  }
  return `Against ${scheme}, the keys ${keysMatch(scene) ? 'still match' : 'differ'}, and nobody is told`
}

function introduction({ authentication, mallory, scheme }: Scene): string {
  if (!authentication) return `In ${scheme}, neither side knows anything about the other.`
  return mallory?.tactic === 'introduction'
    ? "Mallory was there when they swapped public keys. Each has pinned hers, taking it for the other's."
    : "Beforehand, by a safe route, each side pins the other's long-term public key."
}

function meddling({ mallory, authentication }: Scene, role: Role): string {
  const [message, sender] = role === 'alice' ? ['offer', 'Alice'] : ['answer', 'Bob']
  if (mallory?.tactic.startsWith('flip-')) return `Mallory flips one bit of the ${message}.`
  if (mallory?.tactic === 'replay')
    return 'Mallory sends an answer that Bob gave in an earlier run.'
  const signing = authentication ? ` She lacks ${sender}'s signing key, so she uses hers.` : ''
  return `Mallory keeps the ${message}, and sends one of her own.${signing}`
}

function aliceChecks({ stop }: Scene): string {
  if (stop?.check === 'sig2') return 'Alice checks sig2 against the key that she pinned. It fails.'
  return stop
    ? "The signature is really Bob's. But auth is a hash of this run's offer and secret, and it fails."
    : 'Alice checks sig2 against the key that she pinned, and that auth belongs to this run.'
}

function ending(scene: Scene): string {
  const { stop, mallory, authentication } = scene
  if (stop?.role === 'bob') return 'Bob ends the run without an answer. Neither side has a key.'
  if (stop)
    return 'Alice erases her secret and has no key. Nobody else can use the one that Bob made.'
  if (!mallory)
    return 'Both hash the secret and the two messages into the key. Only the owners of the pinned keys can have it.'
  if (authentication)
    return 'Every check passed. Only comparing fingerprints would have exposed Mallory.'
  if (knowsKeyOf(scene, 'bob')) {
    return 'Alice and Bob have different keys. Mallory has both, so she can read and pass on all that they say.'
  }
  if (knowsKeyOf(scene, 'alice')) return 'Alice shares her key with Mallory, and takes her for Bob.'
  return keysMatch(scene)
    ? 'The change was small enough to be rounded away.'
    : 'Mallory learns no key. But both sides think that the exchange worked, and it did not.'
}

export function beatsOf(scene: Scene): { beat: Beat; sentence: string }[] {
  const { authentication: isSigned, outcomes, heard, stop } = scene
  const answer = outcomes.encaps?.message
  const sentences: Record<Beat, string | false | null | undefined> = {
    introduction: introduction(scene),
    offer: isSigned
      ? 'Alice makes a fresh jarjar-simple offer, ke, and signs it.'
      : 'Alice sends her offer. Nothing in it says who made it.',
    'offer-arrives': !sameBytes(outcomes.keygen.message, heard.msgA) && meddling(scene, 'alice'),
    'bob-checks':
      isSigned &&
      `Bob checks sig1 against the key that he pinned. It ${stop?.role === 'bob' ? 'fails' : 'holds'}.`,
    answer:
      answer &&
      (isSigned
        ? 'He answers with c, ties it to this run with the hash auth, and signs both.'
        : 'Bob answers the offer that reached him.'),
    'answer-arrives': answer && !areEqual(answer, heard.msgB) && meddling(scene, 'bob'),
    'alice-checks': isSigned && answer && aliceChecks(scene),
    keys: ending(scene),
  }
  return Object.entries(sentences).flatMap(([beat, sentence]) =>
    sentence ? [{ beat: beat as Beat, sentence }] : [],
  )
}
