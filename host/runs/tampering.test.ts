import fc from 'fast-check'
import { expect, test } from 'vitest'
import { hex, knownAnswers, unhex } from '../../core/tests/known-answers.ts'
import { nodePeers } from '../node.ts'
import { coinsFromSeed } from './coins.ts'
import { tamper } from './tampering.ts'

const { core } = await nodePeers('build').wasm()

test.each([
  [512, 'cpa'],
  [512, 'cca'],
  [1024, 'cpa'],
  [1024, 'cca'],
])("newhope%i%s gives the designers' keys, left alone and with bit 0 flipped", (n, kind) => {
  const { cases, altered } = knownAnswers[`newhope${n}${kind}`]
  const coins = { a: unhex(cases[0].coinsA), b: unhex(cases[0].coinsB) }
  const keyWith = (bit) => hex(tamper(core, n, coins, bit)[kind].keys.alice)
  expect([keyWith(null), keyWith(0)]).toEqual([cases[0].key, altered[0].key])
  expect(tamper(core, n, coins, null).cca.check.isRejected).toBe(false)
})

test('the CCA scheme rejects any flip, and the CPA scheme goes by the bits alone', () => {
  const scheme = core.scheme('newhope512cpa')
  const property = fc.property(fc.string(), fc.nat(8 * 1120 - 1), (seed, bit) => {
    const { cpa, cca } = tamper(core, 512, coinsFromSeed(scheme, seed), bit)
    const agree = ({ bob, alice }) => hex(bob) === hex(alice)
    expect([cca.check.isRejected, agree(cca.keys)]).toEqual([true, false])
    expect(hex(cca.check.reencrypted) === hex(cca.sent)).toBe(agree(cca.bits))
    expect([cpa.check, agree(cpa.keys)]).toEqual([null, agree(cpa.bits)])
  })
  fc.assert(property)
})
