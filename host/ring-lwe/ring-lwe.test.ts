import fc from 'fast-check'
import { afterAll, describe, expect, test } from 'vitest'
import { bitAt } from '../bytes.ts'
import { nodePeers } from '../node.ts'
import { momentsOf } from '../samplers/distributions.ts'
import { fitOf, passes } from '../samplers/histogram.ts'
import { rateInterval } from '../statistics/interval.ts'
import { errorChances, predict, Trials } from './failures.ts'
import { disclosureOf, timeWalks } from './leak.ts'
import { charactersOf, deliver, nextFailure } from './messages.ts'
import { marginOf, SETS } from './sets.ts'
import { follow, levelsOf } from './tree.ts'

const peers = nodePeers('build')
afterAll(() => peers.close())
const browser = await peers.wasm()
const { core } = browser
const f4 = await peers.get('virtual:f4', 'tuned')

/** A bit's and a message's, from an independent, direct convolution. */
const RATES = { p1: ['3.6e-5', '0.9'], p2: ['5.1e-5', '2.6'] }

describe.each(SETS)('$system', (set) => {
  const letter = (text, attempt = 1) => ({ set, text, seed: 'a seed', attempt })
  const flipped = ({ errors, sent, received }) =>
    [...errors.keys()].filter((i) => bitAt(sent, i) !== bitAt(received, i))
  const overTheLine = ({ errors }) => [...errors.keys()].filter((i) => marginOf(set, errors[i]) < 0)

  test('any text comes back, but for the bits that have no margin', async () => {
    const texts = fc.oneof(
      fc.string({ unit: 'binary', maxLength: 128 }),
      fc.constantFrom('', '\ufeff\0 a\r\n'),
    )
    const property = fc.asyncProperty(texts, fc.nat(), async (text, attempt) => {
      const delivery = await deliver(core, browser, 'tuned', letter(text, attempt))
      expect(flipped(delivery)).toEqual(overTheLine(delivery))
      const characters = charactersOf(delivery)
      expect(
        characters.map(({ received, isWrong }, i) => isWrong === (received === [...text][i])),
      ).not.toContain(true)
      expect(characters.at(-1)?.to ?? 0).toBe(Buffer.byteLength(text))
    })
    await fc.assert(property, { numRuns: 40 })
  })

  test('the board repeats the first failure that the search finds', async () => {
    const text = 'née 格子 🔑 and a little more, to fill a second block'
    const attempt = nextFailure(core, letter(text))
    const isGarbled = (delivery) => charactersOf(delivery).some(({ isWrong }) => isWrong)
    for (let earlier = 2; earlier < attempt; earlier++) {
      expect(isGarbled(await deliver(core, browser, 'tuned', letter(text, earlier)))).toBe(false)
    }
    const delivery = await deliver(core, f4, 'tuned', letter(text, attempt))
    expect([isGarbled(delivery), flipped(delivery)]).toEqual([true, overTheLine(delivery)])
  })

  test('the limit counts bytes', async () => {
    expect((await deliver(core, browser, 'tuned', letter('é'.repeat(256)))).sent).toHaveLength(512)
    await expect(deliver(core, browser, 'tuned', letter(`${'é'.repeat(256)}!`))).rejects.toThrow(
      '513 bytes of UTF-8, and the limit is 512',
    )
  })

  test('the prediction has the variance and the rates that are known', () => {
    const { n, q, s } = set
    const chances = errorChances(set)
    const centred = {
      least: -(q >> 1),
      chances: chances.map((_, i) => chances[(i + (q >> 1) + 1) % q]),
    }
    const ofSample = s ** 2 / (2 * Math.PI)
    expect(momentsOf(centred).variance / (2 * n * ofSample ** 2 + ofSample)).toBeCloseTo(1, 6)
    const { bitRate, messageRate } = predict(set)
    expect([bitRate.toExponential(1), (100 * messageRate).toFixed(1)]).toEqual(RATES[set.name])
  })

  test('the observed rate agrees with it, and not with that of noise 5% wider', () => {
    const trials = new Trials(core, set, 'a seed')
    trials.growTo(100, 0)
    const { messages, failures, wrongBits, bins, predicted } = trials.growTo(5000)
    const { low, high } = rateInterval(failures, messages, 0.999)
    const isInside = ({ messageRate }) => low < messageRate && messageRate < high
    expect([predicted, predict({ ...set, s: 1.05 * set.s })].map(isInside)).toEqual([true, false])
    expect([...bins.slice(0, 16), ...bins.slice(48)].reduce((sum, count) => sum + count)).toBe(
      wrongBits,
    )

    // Errors that share a key are not quite independent, so this takes only a few keys' worth.
    const few = new Trials(core, set, 'a seed').growTo(200)
    const fits = ({ bins: chances }) => passes(fitOf({ least: 0, chances }, few.bins))
    expect([predicted, predict({ ...set, s: 1.05 * set.s })].map(fits)).toEqual([true, false])
  })

  test('bit scanning gives every magnitude away, and the last stage still leaks', async () => {
    const [scan, bytes] = [
      await timeWalks(core, f4, { set, stage: 'scan', variant: 'tuned' }),
      await timeWalks(core, f4, { set, stage: 'bytes', variant: 'tuned' }),
    ]
    expect(scan.timings.reduce((sum, { chance }) => sum + chance, 0)).toBeGreaterThan(0.9997)
    expect(scan.leaked).toBeCloseTo(scan.entropy, 2)
    expect(bytes.leaked).toBeGreaterThan(0.05)
    expect(bytes.leaked).toBeLessThan(0.3)
  })
})

test('a peer with no counter cannot time a walk', async () => {
  await expect(
    timeWalks(core, browser, { set: SETS[0], stage: 'scan', variant: 'tuned' }),
  ).rejects.toThrow('wasm has no cycle counter')
})

test('constant time discloses nothing, and a time that halves the values discloses one bit', () => {
  const timed = (cyclesOf) =>
    disclosureOf(
      [0, 1, 2, 3].map((magnitude) => ({ magnitude, cycles: cyclesOf(magnitude), chance: 0.125 })),
    )
  expect(timed(() => 9)).toEqual({ entropy: 2, leaked: 0, blindGuess: 0.25, timedGuess: 0.25 })
  expect(timed((size) => size >> 1)).toEqual({
    entropy: 2,
    leaked: 1,
    blindGuess: 0.25,
    timedGuess: 0.5,
  })
})

test('a walk stops at its first leaf', () => {
  const levels = levelsOf(core, SETS[0], 8)
  expect(['1000111', '11'].map((bits) => follow(levels, bits))).toEqual([
    { path: '1000', magnitude: 4 },
    { path: '11', magnitude: null },
  ])
})
