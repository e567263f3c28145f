import fc from 'fast-check'
import { afterAll, describe, expect, test } from 'vitest'
import { composed, sideOf } from '../../core/tests/ake/oracle.ts'
import { identityCoins } from '../ake/party.ts'
import { schemeNamed } from '../ake/protocol.ts'
import { expectedAuth, verification } from '../ake/recompute.ts'
import { nodePeers } from '../node.ts'
import { coinsFromSeed } from '../runs/coins.ts'
import { converse } from '../runs/conversation.ts'
import { partiesOf } from '../runs/parties.ts'
import { attack, flipping } from './mallory.ts'

const peers = nodePeers('build')
afterAll(() => peers.close())
const mallory = await peers.wasm(2)
const { core } = mallory

async function planOf(name, alice, bob, seed) {
  const scheme = schemeNamed(core, name)
  const cast = { alice: await peers.get(alice, 'tuned'), bob: await peers.get(bob, 'tuned', 1) }
  return { scheme, variant: 'tuned', ...cast, coins: seed && coinsFromSeed(scheme, seed) }
}

describe.each([
  ['wasm', 'virtual:f4', 'a seed'],
  ['virtual:f4', 'wasm', null],
])('between %s and %s, with seed %s', (alice, bob, seed) => {
  const attacked = async (name, tactic) =>
    attack(await planOf(name, alice, bob, seed), mallory, tactic)

  test.each([...core.schemes.map(({ name }) => [name, 'middle']), ['ake', 'introduction']])(
    'in %s, by "%s", she holds both keys and nobody stops',
    async (name, tactic) => {
      const { outcomes, stop, mallory } = await attacked(name, tactic)
      expect(stop).toBeNull()
      expect(outcomes.decaps.key).toHaveLength(seed ? 32 : 8)
      expect(outcomes.decaps.key).not.toEqual(outcomes.encaps.key)
      expect(mallory.keys).toEqual({ alice: outcomes.decaps.key, bob: outcomes.encaps.key })
    },
  )

  test.each([
    ['middle', 'bob', 'sig1'],
    ['answer', 'alice', 'sig2'],
    ['replay', 'alice', 'auth'],
    ['flip-ke', 'bob', 'sig1'],
    ['flip-sig1', 'bob', 'sig1'],
    ['flip-c', 'alice', 'sig2'],
    ['flip-auth', 'alice', 'sig2'],
    ['flip-sig2', 'alice', 'sig2'],
  ])('in ake, "%s" is caught by %s at %s', async (tactic, role, check) => {
    const { outcomes, stop, mallory } = await attacked('ake', tactic)
    expect(stop).toMatchObject({ role, check })
    expect(outcomes.decaps).toBeUndefined()
    expect(outcomes.encaps === undefined).toBe(role === 'bob')
    expect(mallory.keys.bob).toBeUndefined()
  })
})

test.each(core.schemes)(
  'in $name, a replay or a flip parts the keys in silence',
  async ({ name }) => {
    for (const tactic of ['replay', 'flip-ke', 'flip-c']) {
      const { outcomes, stop } = await attack(
        await planOf(name, 'wasm', 'wasm', name),
        mallory,
        tactic,
      )
      expect(stop).toBeNull()
      expect(outcomes.decaps.key, tactic).not.toEqual(outcomes.encaps.key)
    }
  },
)

test('one peer cannot hold both long-term keys', async () => {
  const plan = await planOf('ake', 'wasm', 'wasm', 'alone')
  await expect(partiesOf({ ...plan, bob: plan.alice })).rejects.toThrow('cannot play both roles')
})

test('no flipped bit of either message leaves Alice with a key', async () => {
  const plan = await planOf('ake', 'wasm', 'wasm', 'flips')
  const parties = await partiesOf(plan)
  const flips = fc.oneof(
    fc.tuple(fc.constant('msgA'), fc.nat(8 * 2524 - 1)),
    fc.tuple(fc.constant('msgB'), fc.nat(8 * 2716 - 1)),
  )
  await fc.assert(
    fc.asyncProperty(flips, async ([message, bit]) => {
      const { stop, outcomes } = await converse(parties, plan.coins, flipping(message, bit))
      expect([stop.check, outcomes.decaps]).toEqual([
        message === 'msgA' ? 'sig1' : 'sig2',
        undefined,
      ])
    }),
    { numRuns: 500 },
  )
})

test('what the dashboard shows of a check is what the check compared', async () => {
  const plan = await planOf('ake', 'wasm', 'wasm', 'evidence')
  const sides = [plan.coins.a, plan.coins.b].map((coins) => sideOf('', coins, identityCoins(coins)))
  const { alice, bob, msgA, msgB } = composed(...sides)
  const sound = verification(core, 'sig1', alice.publicKey, msgA)
  expect(sound.carried).toEqual(new Uint16Array(msgA.slice(-60).buffer))
  expect(sound).toMatchObject({ isValid: true, recomputed: sound.carried })

  const forged = verification(core, 'sig2', alice.publicKey, msgB)
  expect([forged.isValid, forged.recomputed.length]).toEqual([false, 30])
  expect(forged.recomputed).not.toEqual(forged.carried)
  expect(verification(core, 'sig1', alice.publicKey, msgA.with(929, 0x7f)).recomputed).toBeNull()

  expect(expectedAuth(core, alice.coins, bob.publicKey, msgB)).toEqual(msgB.slice(1088, 1120))
  expect(expectedAuth(core, alice.coins, alice.publicKey, msgB)).toBeNull()
})
