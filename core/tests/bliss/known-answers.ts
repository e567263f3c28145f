/** Signatures made by another implementation, and invalid ones made from them. */
import { LEVELS } from '#host/bliss/levels.ts'
import answers from './known-answers.json'

const decoded = (text) => new Uint8Array(Buffer.from(text, 'base64'))

export const knownCases = answers.levels.flatMap(({ level, publicKey, cases }) =>
  cases.map(({ note, valid, message, signature, of, replaced }) => ({
    note: `level ${level}, ${note}`,
    level: LEVELS[level - 1],
    valid,
    publicKey: decoded(publicKey),
    message: decoded(message),
    signature: Object.assign(decoded(signature ?? cases[of].signature), replaced),
  })),
)
