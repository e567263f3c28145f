/** A whole exchange on a shipped image, as calls in the meter's notation. */
import { readFileSync } from 'node:fs'
import { parseElf } from '#host/meter/elf.ts'
import { knownAnswers, schemeNames } from '../../../core/tests/known-answers.ts'

/** The sizes of hs_scheme, and of the largest hs_message and hs_secret. */
const [SCHEME_BYTES, MESSAGE_BYTES, SECRET_BYTES] = [16, 2216, 4336]

/** The buffers are named context, message, secret, coins_a, coins_b, key_a and key_b. */
export function exchangeOn(image, scheme, set = 'tuned') {
  const [answer] = knownAnswers[scheme].cases
  const path = `build/firmware/${image}.elf`
  const elf = readFileSync(path)
  const symbol = (wanted) => parseElf(elf).symbols.find(({ name }) => name === wanted)
  const schemes = symbol('hs_schemes')
  const context = Buffer.alloc(24)
  context.writeUInt32LE(schemes.value + SCHEME_BYTES * schemeNames.indexOf(scheme))
  context.writeUInt32LE(symbol(`hs_${set}_set`).value, 4)

  const coins = (name, text) => `${name}=hex:${text} ${text.length / 2}`
  const calls = {
    keygen:
      `hs_keygen context=hex:${context.toString('hex')} message=zero:${MESSAGE_BYTES} ` +
      `secret=zero:${SECRET_BYTES} ${coins('coins_a', answer.coinsA)}`,
    encaps: `hs_encaps context message key_b=zero:32 ${coins('coins_b', answer.coinsB)}`,
    decaps: 'hs_decaps context message key_a=zero:32 secret',
  }
  return { path, elf, calls, key: answer.key }
}
