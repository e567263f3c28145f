/** The F4's shipped image, one routine at a time: its memory, and where its secrets go. */
import { readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { CostMeter } from '#host/ake/costs.ts'
import { BUFFER_BYTES } from '#host/ake/memory.ts'
import { Program } from '#host/meter/program.ts'
import { describeLeak, findLeaks } from '#host/meter/secrets.ts'
import { nodeAssets, nodePeers } from '#host/node.ts'
import { callsOfAlice, callsOfBob, runOf } from './oracle.ts'

const assets = nodeAssets('build')
const program = await Program.load(
  await assets.board(),
  readFileSync('build/firmware/f4.elf'),
  'm4',
)
const run = runOf('image')

const VERDICTS = { symbol: 'hs_declassify_word', argument: 0, count: 4 }
const CHALLENGE = { symbol: 'hs_declassify_digest', argument: 0, count: 64 }
const [ROOM, PAINT] = [8192, 0xa5]
/** In the vault: the signing key up to its level, the seed of that key, and kd. */
const SECRETS = [
  [0, 3104],
  [3112, 32],
  [4176, 1024],
]
const FLAGS = 4168
const MESSAGE_ROOM = 2208

const wordAt = (address) => new Uint32Array(program.read(address, 4).buffer)[0]
const reach = (address, room = ROOM) =>
  program.read(address, room).findLastIndex((byte) => byte !== PAINT) + 1

function find(set, name) {
  const request = program.place(Uint32Array.of(set, 0, 0))
  program.call('hs_find_routine', [request, program.place(Buffer.from(`${name}\0`))])
  const [ring, entry] = [4, 8].map((field) => wordAt(wordAt(request + field) + 4))
  return { ring, entry }
}

/** Calls the routines themselves, on painted buffers that nothing erases afterwards. */
function play(variant, calls, disclosures = [VERDICTS, CHALLENGE]) {
  program.releaseBuffers()
  const set = program.address(`hs_${variant}_set`)
  const vault = program.place(new Uint8Array(ROOM).fill(PAINT).fill(0, FLAGS, FLAGS + 2))
  const [parcel, key] = [program.place(ROOM + 4), program.place(32)]
  return calls.map(({ name, coins = new Uint8Array(), input = new Uint8Array() }) => {
    const { ring, entry } = find(set, name)
    program.write(parcel, new Uint8Array(ROOM).fill(PAINT))
    program.write(parcel, input)
    program.write(parcel + ROOM, Uint32Array.of(input.length))
    const coinsAt = program.place(coins)
    const call = Uint32Array.of(ring, set, 0, 0, 0, 0, 0, coinsAt, 0, parcel, vault, key)

    const publicCoins = name === 'ake/keygen-a' ? 32 : 0 // they give the seed of a
    const memory = [
      ...SECRETS.map(([at, count]) => ({ address: vault + at, count })),
      { address: coinsAt + publicCoins, count: coins.length - publicCoins },
    ]
    const result = findLeaks(program, entry, [program.place(call)], { memory, disclosures })
    expect(result.returned, name).toBe(0)
    const [buffers, kd] = [reach(vault) + reach(parcel), program.read(vault + 4176, 1024)]
    return { name, leaks: result.leaks, buffers, kd, key: program.read(key, 32) }
  })
}

describe.each(['tuned', 'portable'])('the %s set', (variant) => {
  const [alice, bob] = [play(variant, callsOfAlice(run)), play(variant, callsOfBob(run))]

  test('keeps its secrets from branches and addresses', () => {
    expect([alice.at(-1).key, bob.at(-1).key]).toEqual([run.key, run.key])
    expect([...alice, ...bob].flatMap(({ leaks }) => leaks.map(describeLeak))).toEqual([])
  })

  test('erases kd', () => {
    expect(alice[2].kd.some(Boolean)).toBe(true)
    expect(alice[3].kd.some(Boolean)).toBe(false)
  })

  test('uses as much of its buffers as the dashboard says', () => {
    const [keygen, encaps, decaps] = [alice[2], bob[2], alice[3]].map(({ buffers }) => buffers)
    expect({ keygen, encaps, decaps }).toEqual(BUFFER_BYTES.ake)
  })
})

test('jarjar-simple uses as much of its buffers as the dashboard says', () => {
  const painted = () => program.place(new Uint8Array(ROOM).fill(PAINT))
  const [message, secret, key, coins] = [painted(), painted(), program.place(32), program.place(64)]
  const { ring } = find(program.address('hs_tuned_set'), 'ake/pin')
  const context = program.place(Uint32Array.of(ring, 0, 0, 0, 0, 0))
  const step = (name, length, args) => {
    program.write(message + MESSAGE_ROOM, Uint32Array.of(length))
    program.call(`hs_tuned_${name}`, [context, message, ...args])
    return reach(message, MESSAGE_ROOM)
  }
  expect({
    keygen: step('keygen', 928, [secret, coins]) + reach(secret),
    encaps: step('encaps', 1088, [key, coins]),
    decaps: step('decaps', 1088, [key, secret]) + reach(secret),
  }).toEqual(BUFFER_BYTES['jarjar-simple'])
})

test('the check sees the verdict on auth, unless it is declared', () => {
  expect(play('tuned', callsOfAlice(run), [CHALLENGE]).at(-1).leaks).not.toEqual([])
})

test.each(['tuned', 'paper', 'portable'])(
  "with %s kernels, buffers and the firmware's whole stack fit the paper's 17 KB",
  async (variant) => {
    const meter = await CostMeter.open(assets, (await nodePeers('build').wasm()).core)
    const { signed } = await meter.round(variant, 'memory')
    for (const [step, { stack }] of Object.entries(signed)) {
      expect(stack).toBeGreaterThan(2048)
      expect(stack + BUFFER_BYTES.ake[step], step).toBeLessThanOrEqual(17_000)
    }
  },
)
