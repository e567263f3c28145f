import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { concatBytes } from '#host/bytes.ts'
import { runNatively } from '../native-routines.ts'
import { natively, onPeer, PLATFORMS, peers } from '../platforms.ts'
import { callsOfAlice, callsOfBob, runOf, sideOf, signed } from './oracle.ts'

const NOTHING = new Uint8Array()
const run = runOf('one')
const gave = (output, key = NOTHING) => ({ refusal: '', output, key })
const refused = (words) => ({ ...gave(NOTHING), refusal: expect.stringContaining(words) })
const flipped = (bytes, bit) => bytes.with(bit >> 3, bytes[bit >> 3] ^ (1 << (bit % 8)))

/** The first byte of each field, and of each part of a field; then the end. */
const PARTS_OF_A = [0, 896, 928, 1952, 2464, 2524]
const PARTS_OF_B = [0, 896, 1088, 1120, 2144, 2656, 2716]
const edgeBits = (parts) => parts.slice(1).flatMap((end, i) => [8 * parts[i], 8 * end - 1])

test('the messages have the sizes of the paper', () => {
  expect([run.msgA.length, run.msgB.length]).toEqual([928 + 1596, 1088 + 32 + 1596])
})

describe.each(PLATFORMS)('%s', (place, perform) => {
  const last = async (calls) => (await perform(calls)).at(-1)

  test('either role gives the bytes of an independent composition', async () => {
    for (let seed = 0; seed < (place.includes('wasm') ? 20 : 2); seed++) {
      const known = runOf(seed)
      const { alice, bob, msgA, msgB, key } = known
      expect(await perform([...callsOfAlice(known), ...callsOfBob(known)])).toEqual([
        ...[gave(alice.publicKey), gave(bob.fingerprint), gave(msgA), gave(NOTHING, key)],
        ...[gave(bob.publicKey), gave(alice.fingerprint), gave(msgB, key)],
      ])
    }
  })

  test('Bob gives no answer and no key if any part of msg_a has changed', async () => {
    const [identity, pin, sound] = callsOfBob(run)
    const bad = edgeBits(PARTS_OF_A).map((bit) => ({ ...sound, input: flipped(run.msgA, bit) }))
    const results = await perform([identity, pin, ...bad, sound])
    expect(results.slice(2)).toEqual([...bad.map(() => refused('sig1')), gave(run.msgB, run.key)])
  })

  test('an answer that Bob signed for another run fails at auth', async () => {
    const other = runOf('two').msgB.subarray(0, 1120)
    expect(await last(callsOfAlice(run, signed(run.bob, other)))).toEqual(refused('auth does'))
  })
})

describe.each([
  ['natively', natively],
  ['on virtual:f4', onPeer('virtual:f4', 'tuned')],
])('%s', (_, perform) => {
  const last = async (calls) => (await perform(calls)).at(-1)
  const [identity, pin, keygen, finish] = callsOfAlice(run)

  test('Alice ends with no key if any part of msg_b has changed, and hears no second', async () => {
    const bad = edgeBits(PARTS_OF_B).map((bit) => flipped(run.msgB, bit))
    const rounds = bad.flatMap((input) => [keygen, { ...finish, input }, finish])
    expect((await perform([identity, pin, ...rounds])).slice(2)).toEqual(
      bad.flatMap(() => [gave(run.msgA), refused('sig2'), refused('no run is waiting')]),
    )
  })

  test('every byte of auth is compared, even under a sound signature', async () => {
    for (const byte of [0, 13, 31]) {
      const text = flipped(run.msgB.subarray(0, 1120), 8 * (1088 + byte))
      expect(await last(callsOfAlice(run, signed(run.bob, text)))).toEqual(refused('auth does'))
    }
  })

  test('a signature by anyone else is refused', async () => {
    const mallory = sideOf('mallory')
    const [offer, answer] = [run.msgA.subarray(0, 928), run.msgB.subarray(0, 1120)]
    expect(await last(callsOfBob(run, signed(mallory, offer)))).toEqual(refused('sig1'))
    expect(await last(callsOfAlice(run, signed(mallory, answer)))).toEqual(refused('sig2'))
  })

  test('steps out of order and wrong lengths are refused by name', async () => {
    const answer = callsOfBob(run).at(-1)
    const longer = (call) => ({
      ...call,
      input: concatBytes(call.input ?? NOTHING, new Uint8Array(1)),
    })
    for (const [calls, words] of [
      [[identity, keygen], 'pinned no public key'],
      [[identity, answer], 'pinned no public key'],
      [[identity, longer(pin)], 'has 896 bytes'],
      [[identity, pin, finish], 'no run is waiting'],
      [[identity, pin, longer(keygen)], 'no input'],
      [[identity, pin, longer(answer)], 'msg_a has 2524 bytes'],
      [[identity, pin, keygen, longer(finish)], 'msg_b has 2716 bytes'],
      [[identity, pin, keygen, finish, finish], 'no run is waiting'],
      [[identity, pin, keygen, pin, finish], 'no run is waiting'],
    ]) {
      expect(await last(calls)).toEqual(refused(words))
    }
  })

  test('the long-term key and the pin outlast a run', async () => {
    const results = await perform([
      identity,
      pin,
      keygen,
      finish,
      { name: 'ake/public-key' },
      keygen,
      finish,
    ])
    expect(results.slice(-3)).toEqual([
      gave(run.alice.publicKey),
      gave(run.msgA),
      gave(NOTHING, run.key),
    ])
  })
})

/** A flipped bit, a run of an extreme byte or of noise, or another length. */
const damaged = (sound) =>
  fc
    .oneof(
      fc.nat(8 * sound.length - 1).map((bit) => flipped(sound, bit)),
      fc
        .tuple(fc.constantFrom(0, 0x7f, 0x80, 0xff), fc.nat(sound.length), fc.nat(1200))
        .map(([byte, at, count]) => sound.slice().fill(byte, at, at + count)),
      fc
        .tuple(fc.uint8Array({ maxLength: 64, size: 'max' }), fc.nat(sound.length))
        .map(([noise, at]) => sound.map((byte, index) => noise[index - at] ?? byte)),
      fc.nat(8192).map((length) => concatBytes(sound, new Uint8Array(8192)).slice(0, length)),
    )
    .filter((bytes) => !Buffer.from(bytes).equals(sound))

test('under the sanitizers, no damaged message or pinned key leads to a key', () => {
  const [alice, pinBob, keygen, finish] = callsOfAlice(run)
  const [bob, pinAlice, answer] = callsOfBob(run)
  const some = (bytes, numRuns) => fc.sample(damaged(bytes), { numRuns, seed: 5 })
  const calls = [
    ...[bob, pinAlice, ...some(run.msgA, 1000).map((input) => ({ ...answer, input }))],
    ...[alice, pinBob, ...some(run.msgB, 150).flatMap((input) => [keygen, { ...finish, input }])],
    ...some(run.alice.publicKey, 150).flatMap((input) => [bob, { ...pinAlice, input }, answer]),
  ]
  const endings = runNatively(calls).filter((_, index) => calls[index].name.includes('shared'))
  expect(endings).toHaveLength(1300)
  expect(
    endings.filter(({ refusal, output, key }) => !refusal || output.length + key.length),
  ).toEqual([])
})

test('a board without ake says so by name', async () => {
  const f0 = await peers.get('virtual:f0', 'tuned')
  await expect(
    f0.run({ name: 'ake/identity', variant: 'tuned', coins: run.alice.identity }),
  ).rejects.toThrow('virtual:f0 has no scheme "ake"')
})
