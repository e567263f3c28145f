/** No input overflows a lane or leaves the range of a reduction, in the image as it is linked.
 * The kernels are then linear mod q, so agreeing with the oracle on random inputs settles all. */
import { describe, expect, test } from 'vitest'
import { load, placeContext, Q } from './fixture.ts'
import { RangeMachine } from './range-machine.ts'
import { SAMPLES } from './ranges.ts'

const image = await load('firmware/f0.elf')
const CANONICAL = [0, Q - 1]
const SPECTRUM = [Q - 6, 5 * Q + 6]
const BLOCK_WORDS = 84

describe.each([1024, 512])('with n = %i', (n) => {
  /** The range of the polynomial that `kernel` works on, given the range that it starts in. */
  function rangeAfter(kernel, range, argumentsFor) {
    image.releaseBuffers()
    const machine = new RangeMachine(image)
    const poly = machine.place(n, range)
    machine.call(`hs_tuned_${kernel}`, argumentsFor(poly, machine))
    return machine.rangeOf(poly, n)
  }
  const inPlace = (poly) => [placeContext(image, n), poly]

  test('the transform of any halfwords is a SPECTRUM', () => {
    const [least, most] = rangeAfter('ntt', SAMPLES, inPlace)
    expect(least).toBeGreaterThanOrEqual(SPECTRUM[0])
    expect(most).toBeLessThanOrEqual(SPECTRUM[1])
  })

  test('the inverse transform of any PRODUCT is in [0, q)', () => {
    expect(rangeAfter('intt', CANONICAL, inPlace)).toEqual(CANONICAL)
  })

  test('a larger PRODUCT would be reported', () => {
    expect(() => rangeAfter('intt', [0, 2 * Q], inPlace)).toThrow(/may reach/)
  })

  // Both products are linear in their public operand, so its two ends cover it.
  test.each([0, 0xff])('a SPECTRUM times fields of bytes %i is in [0, q)', (byte) => {
    const packed = new Uint8Array((14 * n) / 8).fill(byte)
    const argumentsFor = (poly) => [...inPlace(poly), image.place(packed), poly]
    expect(rangeAfter('multiply_packed', SPECTRUM, argumentsFor)).toEqual(CANONICAL)
  })
})

describe('a s + e', () => {
  function sum(a, spectrum) {
    image.releaseBuffers()
    const machine = new RangeMachine(image)
    const [e, s] = [0, 1].map(() => machine.place(BLOCK_WORDS, spectrum))
    const block = image.place(new Uint16Array(BLOCK_WORDS).fill(a))
    const bytes = 2 * BLOCK_WORDS
    machine.call('hs_tuned_add_accepted', [-bytes, e + bytes, s + bytes, block])
    return machine.rangeOf(e, BLOCK_WORDS)
  }

  test.each([0, 5 * Q - 1])('is in [0, q) for a = %i', (a) => {
    expect(sum(a, SPECTRUM)).toEqual(CANONICAL)
  })

  test('would be reported for a larger SPECTRUM', () => {
    expect(() => sum(5 * Q - 1, [0, 6 * Q])).toThrow(/A numerator may reach/)
  })
})
