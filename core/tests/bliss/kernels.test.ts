/** The M4's kernels against the portable ones, on inputs that signing would seldom reach. */
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { LEVELS } from '#host/bliss/levels.ts'
import { contextAt, levelAt, program } from './image.ts'

const [N, Q] = [512, 12289]
const BOUNDS = [2100, 1563, 1760, 1613]
const DROPPED_BITS = [10, 10, 9, 8]

/** `script` gets a way to call the set's kernels, and returns what to compare. */
function expectSameInBothSets(script) {
  const [tuned, portable] = ['tuned', 'portable'].map((set) => {
    program.releaseBuffers()
    return script((name, ...args) => {
      const { returned, clobbered } = program.call(`hs_${set}_bliss_${name}`, args)
      expect(clobbered).toEqual([])
      return returned
    })
  })
  expect(tuned).toEqual(portable)
}

/** Random entries, half of them at an extreme, or else all at one. */
const vector = (Type, min, max, length = N) => {
  const entry = fc.oneof(fc.constantFrom(min, max), fc.noBias(fc.integer({ min, max })))
  const mixed = fc.array(entry, { minLength: length, maxLength: length })
  const flat = fc.constantFrom(min, max).map((value) => Array(length).fill(value))
  return fc.oneof({ arbitrary: mixed, weight: 3 }, flat).map((values) => Type.from(values))
}

const forAll = (...args) => fc.assert(fc.property(...args), { numRuns: 24 })

test('products of the widest polynomials agree', () =>
  forAll(vector(Int16Array, -16383, 16383), vector(Int16Array, -16383, 16383), (...inputs) =>
    expectSameInBothSets((call) => {
      const [a, b] = inputs.map((input) => {
        const spectrum = program.place(2 * N)
        call('to_spectrum', contextAt(), spectrum, program.place(input))
        return spectrum
      })
      call('multiply', a, b)
      call('to_coefficients', contextAt(), a)
      return program.read(a, 2 * N)
    }),
  ))

test.each([0, 1, 510, 511])('a spectrum with a multiple of q at %i has no inverse', (at) => {
  for (const entry of [0, Q, -2 * Q, 1]) {
    expectSameInBothSets((call) => {
      const spectrum = new Int16Array(N).fill(2 * Q + 2).with(at, entry)
      expect(call('invert', program.place(2 * N), program.place(spectrum))).toBe(+(entry === 1))
    })
  }
})

describe.each(LEVELS)('$system', (level) => {
  const [bound, droppedBits] = [BOUNDS, DROPPED_BITS].map((list) => list[level.number - 1])
  const highBound = bound >> droppedBits
  const everyT = Array.from({ length: 25 }, (_, part) =>
    Int16Array.from({ length: N }, (_, i) => (part * N + i) % Q),
  )

  test('trials agree beside every entry of the table', () => {
    const gaussian = levelAt(level) + 16
    const [table, count] = new Uint32Array(program.read(gaussian + 8, 8).buffer)
    const tails = [0n, 1n << 32n, ...new BigUint64Array(program.read(table, 8 * count).buffer)]
    const edges = tails.flatMap((tail) => [tail - 1n, tail, tail + 1n, tail + (1n << 32n)])
    const word = fc.noBias(fc.bigInt(0n, 2n ** 64n - 1n))
    const coin = fc.tuple(word, fc.nat(24)).map(([bits, shift]) => bits >> BigInt(shift))
    const trial = fc.tuple(fc.constantFrom(...edges), fc.constantFrom(...edges), coin)
    const batch = fc.array(fc.noBias(trial), { minLength: 8, maxLength: 8 })
    fc.assert(
      fc.property(batch, (trials) =>
        expectSameInBothSets((call) => {
          const pairs = program.place(32)
          const words = program.place(BigUint64Array.from(trials.flat()))
          return [call('try_pairs', pairs, words, gaussian), program.read(pairs, 32)]
        }),
      ),
    )
  })

  test('rounding agrees for every t', () => {
    for (const t of everyT) {
      for (const zDagger of [-highBound, highBound]) {
        expectSameInBothSets((call) => {
          const w = program.place(N)
          const args = [t, new Int8Array(N).fill(zDagger)].map((array) => program.place(array))
          call('round', w, ...args, droppedBits)
          return program.read(w, N)
        })
      }
    }
  })

  test("the signer's high bits agree for every t", () => {
    const wide = vector(Int16Array, -3000, 3000)
    const samples = fc.sample(wide, 2 * everyT.length)
    for (const t of everyT) {
      const [y2, z2] = samples.splice(0, 2)
      expectSameInBothSets((call) => {
        const [w, zDagger, u] = [N, N, t].map((contents) => program.place(contents))
        call('commit', levelAt(level), w, u, program.place(y2))
        call('compress', levelAt(level), zDagger, u, program.place(z2))
        return program.read(w, 2 * N)
      })
    }
  })

  test('one entry past its bound is seen, and one on it is not', () => {
    const cases = [
      [Int16Array, 0, bound, 32767],
      [Int8Array, 2 * N, highBound, 127],
    ]
    for (const [Type, offset, most, extreme] of cases) {
      for (const value of [most, -most, most + 1, -most - 1, extreme, -extreme - 1]) {
        for (const at of [0, 1, 2, N - 1]) {
          expectSameInBothSets((call) => {
            const signature = new Uint8Array(3 * N)
            new Type(signature.buffer, offset, N)[at] = value
            const size = program.place(12)
            call('measure', size, program.place(signature), bound, highBound)
            const [low, high, excess] = new Uint32Array(program.read(size, 12).buffer)
            expect([low + high, excess > 0]).toEqual([value ** 2, Math.abs(value) > most])
          })
        }
      }
    }
  })
})
