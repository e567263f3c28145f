/** What a kernel leaves on the stack is the same whatever its secrets were. */
import { shake128 } from '@noble/hashes/sha3.js'
import { describe, expect, test } from 'vitest'
import { load, placeContext } from './fixture.ts'

const image = await load('firmware/f0.elf')
const SP = 13
const BUFFER_BYTES = 2048

/** A word in `signature` is a number, or the kind of buffer that the argument points to. */
function stackAfter(kernel, signature, n, secretSeed) {
  const secrets = shake128.create().update(Uint8Array.of(secretSeed))
  const place = {
    context: () => placeContext(image, n),
    secret: () => image.place(secrets.xof(BUFFER_BYTES)),
    public: () => image.place(BUFFER_BYTES),
  }
  image.releaseBuffers()
  const args = signature.split(' ').map((word) => place[word]?.() ?? Number(word))
  image.registers.fill(0)
  const { stackBytes } = image.call(`hs_tuned_${kernel}`, args)
  return image.read(image.registers[SP] - stackBytes, stackBytes)
}

describe.each([1024, 512])('with n = %i', (n) => {
  test.each([
    ['keccak_permute', 'secret'],
    ['keccak_xor_lanes', 'secret secret 17'],
    ['keccak_read_lanes', 'secret secret 21'],
    ['sha3_256', 'secret secret 32'],
    ['chacha20_block', 'secret secret 0 0 0 0'],
    ['noise', 'context secret secret 0'],
    ['add_noise', 'context secret secret 2'],
    ['ntt', 'context secret'],
    ['intt', 'context secret'],
    ['add_uniform_product', 'context secret secret public'],
    ['pack', 'context secret'],
    ['multiply_packed', 'context secret public secret'],
    ['help_rec', 'context secret secret secret secret'],
    ['rec', 'context secret secret public'],
    ['conceal', 'context secret secret secret'],
    ['reveal', 'context secret secret public'],
  ])('%s leaves no secret on the stack', (kernel, signature) => {
    const [one, other] = [1, 2].map((seed) => stackAfter(kernel, signature, n, seed))
    expect([...one.keys()].filter((at) => one[at] !== other[at])).toEqual([])
  })
})
