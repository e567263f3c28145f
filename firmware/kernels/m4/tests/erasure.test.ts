/** What a kernel leaves on the stack and in the FPU is the same whatever its secrets were. */
import { describe, expect, test } from 'vitest'
import { changing, randomBytes, SIZES, setTitled } from '../../tests/sets.ts'

const tuned = setTitled('tuned in f4')
const { program } = tuned
const [SP, S0] = [13, 32]
const SEED = randomBytes('public', 32)

/** Each takes a source of secret buffers, and gives the arguments after the context. */
const WITH_CONTEXT = {
  noise: (secret) => [secret(), secret(), 1],
  add_noise: (secret) => [secret(), secret(), 2],
  ntt: (secret) => [secret()],
  intt: (secret) => [secret()],
  add_uniform_product: (secret) => [secret(), secret(), SEED],
  pack: (secret) => [secret()],
  multiply_packed: (secret) => [secret(), secret(), secret()],
  help_rec: (secret) => [secret(), secret(), secret(), secret()],
  rec: (secret) => [secret(), secret(), secret()],
  conceal: (secret) => [secret(), secret(), secret()],
  reveal: (secret) => [secret(), secret(), secret()],
}
const WITHOUT_CONTEXT = {
  keccak_permute: (secret) => [secret()],
  keccak_xor_lanes: (secret) => [secret(), secret(), 25],
  keccak_read_lanes: (secret) => [secret(), secret(), 25],
  chacha20_block: (secret) => [secret(), secret(), 1, 0, 2, 3],
}

/** How many words differ between two runs on different secrets. */
function residue(run) {
  const [first, second] = ['one', 'other'].map((label) => {
    let count = 0
    const { stackBytes } = run(() => changing(randomBytes(`${label} ${count++}`, 2184)))
    const stack = program.read(program.registers[SP] - stackBytes, stackBytes)
    return [...new Uint32Array(stack.buffer), ...program.registers.subarray(S0, S0 + 32)]
  })
  return first.filter((word, i) => word !== second[i]).length
}

describe.each(SIZES)('with n = $n', (size) => {
  test.each(Object.entries(WITH_CONTEXT))('%s leaves no secret', (kernel, args) => {
    expect(residue((secret) => tuned.run(size, kernel, ...args(secret)))).toBe(0)
  })
})

test.each(Object.entries(WITHOUT_CONTEXT))('%s leaves no secret', (kernel, args) => {
  expect(residue((secret) => tuned.call(kernel, ...args(secret)))).toBe(0)
})

test('a buffer that is not erased would show', () => {
  const leaky = (secret) => tuned.run(SIZES[0], 'add_uniform_product', secret(), secret(), secret())
  expect(residue(leaky)).toBeGreaterThan(50) // the sponge of a seed that is meant to be public
})
