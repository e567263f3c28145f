import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { concatBytes } from '#host/bytes.ts'
import { SETS } from '#host/ring-lwe/sets.ts'
import { hex, sha256, unhex } from '../known-answers.ts'
import { core, natively, PLATFORMS, peers } from '../platforms.ts'
import answers from './known-answers.json'
import { bitsOf, multiplyAdd, noiseFrom, polynomialsIn, round, unpack, widthOf } from './oracle.ts'

const bytes = (length) => fc.uint8Array({ minLength: length, maxLength: length })
const sample = (arbitrary, numRuns) => fc.sample(arbitrary, { numRuns, seed: 2015 })
const values = (output) => [...new Uint16Array(output.slice().buffer)]

describe.each(SETS)('$system', (set) => {
  const { n, q, largestSample } = set
  const packed = (n * widthOf(set)) / 8
  const call = (routine, input, coins) => ({ name: `${set.system}/${routine}`, input, coins })
  const here = (...args) => core.routines.run({ ...call(...args), variant: 'tuned' }).output
  const join = (...parts) => concatBytes(...parts.map(unhex))

  test.each(PLATFORMS)('gives the known answers %s', async (_, run) => {
    for (const { a, r1, r2, e1, e2, e3, message, sha256: digests } of answers[set.name].cases) {
      const keygen = call('keygen-with', join(a, r2, r1))
      const [{ output: publicKey }] = await run([keygen])
      const input = join(hex(publicKey), message, e1, e2, e3)
      const [{ output: ciphertext }] = await run([call('encrypt-with', input)])
      const [, unrounded, decrypted] = await run([
        keygen,
        call('unrounded', ciphertext),
        call('decrypt', ciphertext),
      ])
      const polys = polynomialsIn(set, concatBytes(publicKey, ciphertext))
      const outputs = [
        publicKey,
        ciphertext,
        unrounded.output,
        ...polys.map((p) => Uint16Array.from(p)),
      ]
      expect(outputs.map(sha256)).toEqual(Object.values(digests))
      expect(hex(decrypted.output)).toBe(message)
    }
  })

  test("follows the definition, with noise from OpenSSL's ChaCha20", () => {
    const property = fc.property(bytes(32), bytes(n / 8), (coins, message) => {
      const publicKey = here('keygen', here('draw-a', undefined, coins), coins)
      const ciphertext = here('encrypt', concatBytes(publicKey, message), coins)
      const [a, p, c1, c2] = polynomialsIn(set, concatBytes(publicKey, ciphertext))
      const [minusR2, r1] = noiseFrom(set, coins, 1, 2)
      const [e1, e2, e3] = noiseFrom(set, coins, 2, 3)
      const marked = bitsOf(message).map((bit, i) => e3[i] + bit * (q >> 1))
      const unrounded = multiplyAdd(
        set,
        c1,
        minusR2.map((x) => -x),
        c2,
      )

      expect(Math.max(...unpack(set, concatBytes(publicKey, ciphertext)))).toBeLessThan(q)
      expect(p).toEqual(multiplyAdd(set, a, minusR2, r1))
      expect([c1, c2]).toEqual([multiplyAdd(set, a, e1, e2), multiplyAdd(set, p, e1, marked)])
      expect(values(here('unrounded', ciphertext))).toEqual(unrounded)
      expect(here('decrypt', ciphertext)).toEqual(round(set, unrounded))
    })
    fc.assert(property, { numRuns: 4 })
  })

  describe('on arbitrary bytes of the right length', () => {
    const wild = (length) =>
      fc.oneof(
        bytes(length),
        fc.constantFrom(0, 0xff, 0x55).map((b) => new Uint8Array(length).fill(b)),
      )
    const extreme = fc.constantFrom(-largestSample, largestSample)
    const noise = (count) =>
      fc
        .oneof(
          fc.array(extreme, { minLength: count * n, maxLength: count * n }),
          extreme.map((x) => Array(count * n).fill(x)),
        )
        .map((list) => Uint8Array.from(list))
    const joined = (...parts) => fc.tuple(...parts).map((list) => concatBytes(...list))
    const rounds = fc.tuple(
      fc.oneof(
        fc.tuple(fc.constant('keygen'), wild(packed), bytes(32)),
        fc.tuple(fc.constant('keygen-with'), joined(wild(packed), noise(2))),
      ),
      fc.tuple(fc.constant('encrypt'), wild(2 * packed + n / 8), bytes(32)),
      fc.tuple(fc.constant('encrypt-with'), joined(wild(2 * packed + n / 8), noise(3))),
      fc.tuple(fc.constant('unrounded'), wild(2 * packed)),
      fc.tuple(fc.constant('decrypt'), wild(2 * packed)),
    )
    const calls = sample(rounds, 12)
      .flat()
      .map((args) => call(...args))

    test.each(PLATFORMS.slice(1))('gives the same bytes %s as natively', async (_, run) => {
      const expected = await natively(calls)
      expect(expected.filter(({ refusal }) => refusal)).toEqual([])
      expect((await run(calls)).map(({ output }) => hex(output))).toEqual(
        expected.map(({ output }) => hex(output)),
      )
    })
  })

  test.each(PLATFORMS)('rounds rightly on each side of both thresholds %s', async (_, run) => {
    const width = widthOf(set)
    const edges = [0, q >> 2, (q >> 2) + 1, (3 * q) >> 2, ((3 * q) >> 2) + 1, q - 1, q + (q >> 4)]
    // A constant has the same value at every root, so c2 is that value n times over.
    const constant = (value) => {
      const ciphertext = new Uint8Array(2 * packed)
      for (let bit = 0; bit < n * width; bit++) {
        ciphertext[packed + (bit >> 3)] |= ((value >> (bit % width)) & 1) << (bit % 8)
      }
      return call('decrypt', ciphertext)
    }
    const keygen = call('keygen', new Uint8Array(packed), new Uint8Array(32))
    const [, ...results] = await run([keygen, ...edges.map(constant)])
    expect(results.map(({ output }) => output[0])).toEqual([0, 0, 1, 1, 0, 0, 0])
  })

  test('refuses malformed keys and ciphertexts under the sanitizers, and keeps its secret', async () => {
    const coins = new Uint8Array(32)
    const right = {
      encrypt: 2 * packed + n / 8,
      'encrypt-with': 2 * packed + n / 8 + 3 * n,
      decrypt: 2 * packed,
      unrounded: 2 * packed,
      keygen: packed,
      'keygen-with': packed + 2 * n,
    }
    const malformed = (routine) => {
      const near = fc.integer({ min: -2, max: 2 }).map((step) => right[routine] + step)
      const lengths = fc
        .oneof(near, fc.constantFrom(0, 8192), fc.nat(8192))
        .filter((length) => length !== right[routine])
      return sample(fc.tuple(lengths, bytes(61)), 60).map(([length, pattern]) => {
        const input = Uint8Array.from({ length }, (_, i) => pattern[i % 61])
        return call(routine, input, ['keygen', 'encrypt'].includes(routine) ? coins : undefined)
      })
    }
    const names = Object.keys(right)
    const probe = call('unrounded', new Uint8Array(2 * packed).fill(7))
    const [, before, ...rest] = await natively([
      call('keygen', new Uint8Array(packed), coins),
      probe,
      ...names.slice(0, 4).flatMap(malformed),
      probe,
      ...names.slice(4).flatMap(malformed),
    ])
    expect(rest.splice(4 * 60, 1)).toMatchObject([{ refusal: '', output: before.output }])
    for (const { refusal, output } of rest) {
      expect([refusal, output.length]).toEqual([expect.stringMatching(/wrong length$/), 0])
    }
  })

  test('refuses noise that its sampler cannot give', () => {
    for (const value of [largestSample + 1, -largestSample - 1, -128]) {
      const input = new Uint8Array(packed + 2 * n).fill(value, -1)
      expect(() => here('keygen-with', input)).toThrow('larger than the sampler can give')
    }
  })

  test('takes no part in a private run, and the F0 says that it lacks it', async () => {
    const a = new Uint8Array(packed)
    expect(() => here('keygen', a, null)).toThrow('leaks by design')
    expect(() => here('decrypt', concatBytes(a, a), null)).toThrow('holds no secret')
    const f0 = await peers.get('virtual:f0', 'tuned')
    await expect(async () => f0.run({ ...call('decrypt', a), variant: 'tuned' })).rejects.toThrow(
      `virtual:f0 has no scheme "${set.system}"`,
    )
  })
})
