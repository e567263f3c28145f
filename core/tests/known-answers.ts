/** The known answers, and one check of them that every platform's tests share. */
import { createHash } from 'node:crypto'
import { expect } from 'vitest'
import answers from './known-answers.json'

export const knownAnswers = answers
export const schemeNames = Object.keys(answers)
/** The F051 has room for these alone. */
export const schemesOf2016 = schemeNames.slice(0, 4)
export const nistSchemes = schemeNames.slice(4)
export const hex = (bytes) => Buffer.from(bytes).toString('hex')
export const unhex = (text) => new Uint8Array(Buffer.from(text, 'hex'))
export const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex')

const alterations = {
  'flip-first-byte': (msg) => msg.map((byte, i) => (i === 0 ? byte ^ 1 : byte)),
  'flip-last-byte': (msg) => msg.map((byte, i) => (i === msg.length - 1 ? byte ^ 1 : byte)),
  'all-zero': (msg) => msg.map(() => 0),
  'all-ones': (msg) => msg.map(() => 0xff),
}

/**
 * `exchange(coinsA, coinsB, replacement?)` gives `{ msgA, msgB, keyA, keyB }`.
 * Alice receives the replacement for msg_b, if there is one.
 */
export async function expectKnownAnswers(scheme, exchange) {
  const { cases, altered } = answers[scheme]
  const sent = []
  for (const { note, coinsA, coinsB, msgASha256, msgBSha256, key } of cases) {
    const { msgA, msgB, keyA, keyB } = await exchange(unhex(coinsA), unhex(coinsB))
    const actual = [sha256(msgA), sha256(msgB), hex(keyA), hex(keyB)]
    expect(actual, note).toEqual([msgASha256, msgBSha256, key, key])
    sent.push(msgB)
  }
  for (const { alteration, coinsA, key } of altered) {
    const replacement = alterations[alteration](sent[0])
    const { keyA } = await exchange(unhex(coinsA), unhex(cases[0].coinsB), replacement)
    expect(hex(keyA), alteration).toBe(key)
  }
}
