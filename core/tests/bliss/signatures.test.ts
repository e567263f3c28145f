import { execFileSync } from 'node:child_process'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { runRound, stepsOf } from '#host/bench/rounds.ts'
import { LEVELS } from '#host/bliss/levels.ts'
import { makeKey, sign, verify } from '#host/bliss/signatures.ts'
import { BLISS_WORKLOADS } from '#host/bliss/workloads.ts'
import { concatBytes } from '#host/bytes.ts'
import { nodePeers } from '#host/node.ts'
import { runNatively } from '../native-routines.ts'
import { knownCases } from './known-answers.ts'

const peers = nodePeers('build')
const wasm = await peers.wasm()
const f4 = await peers.get('virtual:f4', 'tuned')
const { core } = await nodePeers('build').wasm()
const coins = new Uint8Array(32).fill(7)
const message = Uint8Array.of(1, 2, 3)
const signerOn = (peer, level = LEVELS[0]) => ({ peer, level, variant: 'tuned' })

test('the known verdicts hold natively, under ASan and UBSan', () => {
  const results = runNatively(
    knownCases.map(({ level, publicKey, signature, message }) => ({
      name: `${level.system}/verify`,
      input: concatBytes(publicKey, signature, message),
    })),
  )
  expect(knownCases).toHaveLength(30)
  expect(results.map(({ output }) => output[0])).toEqual(knownCases.map(({ valid }) => +valid))
})

test('native keys and signatures equal those of WebAssembly', () => {
  const steps = BLISS_WORKLOADS.flatMap((workload) => stepsOf(core, workload, 'native'))
  const outputs = runNatively(steps.map(({ call }) => call)).map(({ output }) => output)
  expect(outputs).toEqual(steps.map(({ expected }) => expected.output))
})

test('no damaged key or signature is accepted, or read out of bounds', () => {
  expect(String(execFileSync('build/native/bliss-fuzz', ['1500']))).toBe('0 of 6000\n')
})

const everySet = [wasm, f4].flatMap((peer) =>
  peer.variants.map((variant) => ({ name: peer.identity.name, peer, variant })),
)

describe.each(everySet)('$name, $variant', ({ peer, variant }) => {
  test('gives the known verdicts', async () => {
    for (const { note, level, valid, publicKey, message, signature } of knownCases) {
      const verdict = await verify({ peer, level, variant }, publicKey, message, signature)
      expect(verdict.valid, note).toBe(valid)
    }
  })

  test("makes the portable set's keys and signatures", async () => {
    const rounds = variant !== 'tuned' ? 1 : peer === wasm ? 100 : 8
    for (const workload of BLISS_WORKLOADS) {
      for (let round = 0; round < rounds; round++) {
        const counts = await runRound(core, peer, workload, { variant, seed: `${round}` })
        expect(Object.keys(counts)).toEqual(['keygen', 'sign', 'verify'])
      }
    }
  })

  test('reads a field of the public key mod q', async () => {
    const { level, publicKey, message, signature } = knownCases[0]
    let packed = publicKey.reduceRight((sum, byte) => (sum << 8n) | BigInt(byte), 0n)
    for (let at = 0n; at < 14n * 512n; at += 14n) {
      if (((packed >> at) & 0x3fffn) + 12289n <= 0x3fffn) packed += 12289n << at
    }
    const raised = publicKey.map((_, index) => Number((packed >> BigInt(8 * index)) & 0xffn))
    expect(raised).not.toEqual(publicKey)
    expect((await verify({ peer, level, variant }, raised, message, signature)).valid).toBe(true)
  })
})

test('a message of any length verifies, and no other message does', () =>
  fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...LEVELS),
      fc.oneof(fc.nat(150), fc.integer({ min: 5600, max: 5750 }), fc.nat(20_000)),
      async (level, length) => {
        const signer = signerOn(wasm, level)
        const text = new Uint8Array(length).fill(length)
        const publicKey = (await makeKey(signer, coins)).output
        const signature = (await sign(signer, text, coins)).output
        const longer = concatBytes(text, new Uint8Array(1))
        expect((await verify(signer, publicKey, text, signature)).valid).toBe(true)
        expect((await verify(signer, publicKey, longer, signature)).valid).toBe(false)
      },
    ),
  ))

test('the same coins give unrelated masks for another message, key or sampler', async () => {
  const z1 = async (keyCoins, routine, input) => {
    await makeKey(signerOn(wasm), keyCoins)
    const { output } = await wasm.run({
      name: `bliss-b1/${routine}`,
      variant: 'tuned',
      coins,
      input,
    })
    return new Int16Array(output.buffer, 0, 512)
  }
  const first = await z1(coins, 'sign', message)
  const spread = (other) => Math.hypot(...Array.from(other, (z, i) => z - first[i])) / 512 ** 0.5
  expect(spread(await z1(coins, 'sign', message))).toBe(0)
  expect(spread(await z1(coins, 'sign', Uint8Array.of(1, 2, 4)))).toBeGreaterThan(250)
  expect(spread(await z1(new Uint8Array(32), 'sign', message))).toBeGreaterThan(250)
  expect(spread(await z1(coins, 'sign-table-search', message))).toBeGreaterThan(250)
})

describe.each([wasm, f4])('the vault of $identity.name', (peer) => {
  const signer = signerOn(peer)
  const run = (routine, coins) => peer.run({ name: `bliss-b1/${routine}`, variant: 'tuned', coins })

  test('lets a private key sign, but never with known coins or a leaky routine', async () => {
    const publicKey = (await makeKey(signer, null)).output
    await expect(sign(signer, message, coins)).rejects.toThrow('holds no secret for this run')
    await expect(run('study', null)).rejects.toThrow('private key away')
    await expect(run('sign-table-search', null)).rejects.toThrow('private key away')
    const signature = (await sign(signer, message, null)).output
    expect((await verify(signer, publicKey, message, signature)).valid).toBe(true)
  })

  test('keeps a key from another level or set', async () => {
    await makeKey(signer, coins)
    for (const other of [signerOn(peer, LEVELS[1]), { ...signer, variant: 'portable' }]) {
      await expect(sign(other, message, coins)).rejects.toThrow('holds no secret')
    }
  })

  test('refuses bad lengths', async () => {
    await expect(run('verify')).rejects.toThrow('a public key, a signature and a message')
    await expect(run('keygen', new Uint8Array(4))).rejects.toThrow(/coins/)
    const input = new Uint8Array(8193)
    await expect(peer.run({ name: 'bliss-b1/verify', variant: 'tuned', input })).rejects.toThrow(
      'at most 8192 bytes',
    )
  })
})

test('a board without BLISS-B says so by name', async () => {
  const f0 = await peers.get('virtual:f0', 'tuned')
  await expect(makeKey(signerOn(f0), coins)).rejects.toThrow('virtual:f0 has no scheme "bliss-b1"')
})
