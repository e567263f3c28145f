/** Follows the secrets through the F4's shipped image. */
import { describe, expect, test } from 'vitest'
import { LEVELS } from '#host/bliss/levels.ts'
import { describeLeak, findLeaks } from '#host/meter/secrets.ts'
import { contextAt, levelAt, program } from './image.ts'

const VERDICTS = { symbol: 'hs_declassify_word', argument: 0, count: 4 }
const CHALLENGE = { symbol: 'hs_declassify_digest', argument: 0, count: 64 }
/** All of hs_bliss_key but the pointer to its level. */
const KEY_BYTES = 3104

function signer(set, { number }) {
  const context = contextAt()
  const coins = { address: program.place(new Uint8Array(32).fill(number)), count: 32 }
  const key = { address: program.place(KEY_BYTES + 8), count: KEY_BYTES }
  const [output, digest] = [program.place(2048), program.place(64)]
  const level = levelAt({ number })
  const follow = (name, args, memory, disclosures) =>
    findLeaks(program, `hs_${set}_bliss_${name}`, args, { memory, disclosures })

  const keygenArguments = [context, level, output, key.address, coins.address]
  const keygen = follow('keygen', keygenArguments, [coins], [VERDICTS])
  const sign = (sampler, disclosures = [VERDICTS, CHALLENGE]) => {
    const draw = program.address(`hs_${set}_bliss_${sampler}_gaussian`) | 1
    const args = [context, output, key.address, digest, coins.address, draw]
    return follow('sign_with', args, [coins, key], disclosures)
  }
  return { keygen, sign }
}

const placesOf = ({ leaks }) => [...new Set(leaks.map(({ symbol }) => symbol))]

describe.each(['tuned', 'portable'])('the %s set', (set) => {
  test.each(LEVELS)('keeps the secrets of $system from branches and addresses', (level) => {
    const { keygen, sign } = signer(set, level)
    for (const { leaks, clobbered } of [keygen, sign('draw')]) {
      expect(leaks.map(describeLeak)).toEqual([])
      expect(clobbered).toEqual([])
    }
  })
})

test('the check catches the table search', () => {
  const leaky = signer('tuned', LEVELS[0]).sign('search')
  expect(placesOf(leaky).join()).toMatch(/^(hs_tuned_bliss_search_gaussian|narrow_sample)[\w.]*$/)
})

test('the check sees each disclosure, unless it is declared', () => {
  const { sign } = signer('tuned', LEVELS[0])
  expect(placesOf(sign('draw', [CHALLENGE]))).toContain('hs_tuned_bliss_sign_with')
  expect(placesOf(sign('draw', [VERDICTS]))).toContain('hs_tuned_bliss_challenge')
})

test('signing needs less than 5 KB of stack', () => {
  expect(signer('tuned', LEVELS[2]).sign('draw').stackBytes).toBeLessThan(5120)
})
