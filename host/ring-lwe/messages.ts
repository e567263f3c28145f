/** A text, encrypted in blocks by the core and decrypted by a peer. */
import type { Core } from '#wasm/core/core.ts'
import { repeatStep, type Script, type Step, stepsOf } from '../bench/rounds.ts'
import { bitAt, concatBytes, sameBytes } from '../bytes.ts'
import { grouped } from '../peers/describe.ts'
import type { Identity, Peer } from '../peers/peer.ts'
import { blockBytes, errorOf, type ParameterSet } from './sets.ts'

export const MOST_MESSAGE_BYTES = 512

export interface Letter {
  readonly set: ParameterSet
  readonly text: string
  /** With the attempt's number, it fixes the key and all the noise. */
  readonly seed: string
  readonly attempt: number
}

export interface Delivery {
  readonly letter: Letter
  readonly peer: Identity
  /** Both are padded with zeros to whole blocks. */
  readonly sent: Uint8Array
  readonly received: Uint8Array
  /** For each bit: its coefficient before rounding, and that coefficient's error. */
  readonly values: Int16Array
  readonly errors: Float64Array
  readonly ciphertextBytes: number
  /** Of all the decryptions together, or null if the peer has no counter. */
  readonly cycles: number | null
}

const utf8 = (text: string): Uint8Array => new TextEncoder().encode(text)

/** A damaged character becomes U+FFFD. */
const textOf = (bytes: Uint8Array): string =>
  new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes)

export function problemWithText(text: string): string | undefined {
  const { length } = utf8(text)
  if (length <= MOST_MESSAGE_BYTES) return undefined
  return `The message takes ${grouped(length)} bytes of UTF-8, and the limit is ${MOST_MESSAGE_BYTES}.`
}

function padded({ set, text }: Letter): Uint8Array {
  const problem = problemWithText(text)
  if (problem) throw new Error(problem)
  const bytes = utf8(text)
  const whole = new Uint8Array(
    Math.max(1, Math.ceil(bytes.length / blockBytes(set))) * blockBytes(set),
  )
  whole.set(bytes)
  return whole
}

/** Makes a key, and sends each block of the bytes there and back. */
function roundTrip(core: Core, set: ParameterSet, seed: string, bytes: Uint8Array): Step[] {
  function round({ run }: Script): void {
    const publicKey = run('keygen', run('draw-a').output).output
    for (let at = 0; at < bytes.length; at += blockBytes(set)) {
      const block = bytes.subarray(at, at + blockBytes(set))
      const ciphertext = run('encrypt', concatBytes(publicKey, block)).output
      run('unrounded', ciphertext)
      run('decrypt', ciphertext)
    }
  }
  return stepsOf(core, { system: set.system, operations: [], round }, seed)
}

const outputsOf = (steps: readonly Step[], wanted: string): Uint8Array =>
  concatBytes(
    ...steps.filter(({ operation }) => operation === wanted).map(({ expected }) => expected.output),
  )

const stepsFor = (core: Core, letter: Letter): Step[] =>
  roundTrip(core, letter.set, `${letter.seed} ${letter.attempt}`, padded(letter))

/** The peer makes the key and decrypts. The core knows its coins, so it can show the margins. */
export async function deliver(
  core: Core,
  peer: Peer,
  variant: string,
  letter: Letter,
): Promise<Delivery> {
  const steps = stepsFor(core, letter)
  const blocks: Uint8Array[] = []
  let cycles = 0
  for (const step of steps.filter(({ operation }) => ['keygen', 'decrypt'].includes(operation))) {
    const { output, count } = await repeatStep(peer, step, variant)
    if (step.operation === 'keygen') continue
    blocks.push(output)
    cycles += count?.cycles ?? 0
  }
  const sent = padded(letter)
  const values = new Int16Array(outputsOf(steps, 'unrounded').buffer)
  return {
    letter,
    peer: peer.identity,
    sent,
    received: concatBytes(...blocks),
    values,
    errors: Float64Array.from(values, (value, i) => errorOf(letter.set, value, bitAt(sent, i))),
    ciphertextBytes: outputsOf(steps, 'encrypt').length,
    cycles: peer.identity.origin ? cycles : null,
  }
}

/** The next attempt that garbles the text, or the padding if there is no text. */
export function nextFailure(core: Core, letter: Letter): number {
  const sent = letter.text ? utf8(letter.text) : padded(letter)
  for (let attempt = letter.attempt + 1; ; attempt++) {
    const received = outputsOf(stepsFor(core, { ...letter, attempt }), 'decrypt')
    if (!sameBytes(received.subarray(0, sent.length), sent)) return attempt
  }
}

export interface Character {
  /** Its first byte, and the byte after its last. */
  readonly from: number
  readonly to: number
  /** What those bytes came back as. */
  readonly received: string
  readonly isWrong: boolean
}

export function charactersOf({ letter, sent, received }: Delivery): Character[] {
  let to = 0
  return Array.from(letter.text, (character) => {
    const from = to
    to += utf8(character).length
    const [before, after] = [sent.subarray(from, to), received.subarray(from, to)]
    return { from, to, received: textOf(after), isWrong: !sameBytes(before, after) }
  })
}
