/** Calls a variant as variant.h says, with its operands between guard bytes. */
import { findLeaks } from '#host/meter/secrets.ts'

const GUARD = new Uint8Array(4096).fill(0xa5)

export const entriesOf = ({ kernel, n }) => (kernel === 'three-ntts' ? 3 * n : n)

export function arrayFor({ width }, { min }) {
  const [signed, unsigned] = width === 16 ? [Int16Array, Uint16Array] : [Int32Array, Uint32Array]
  return min < 0 ? signed : unsigned
}

/** The meter has no peripherals, so this stands in for random_fill. It copies from its last word. */
const COPYING_FILL = Uint16Array.of(
  0x4a03, //    ldr  r2, source
  0x3901, // 1: subs r1, #1
  0x5c53, //    ldrb r3, [r2, r1]
  0x5443, //    strb r3, [r0, r1]
  0xd1fb, //    bne  1b
  0x2000, //    movs r0, #0
  0x4770, //    bx   lr
  0xbf00,
)

function drawRandomBytesFrom(program, source) {
  const start = program.address('random_fill') - 1
  program.write(start, COPYING_FILL)
  program.write((start & ~3) + COPYING_FILL.byteLength, Uint32Array.of(source))
}

/** With `follow`, both operands are secrets, and the result lists their leaks. */
export function run(variant, poly, other, { follow = false } = {}) {
  const { program, entry, n, input, output } = variant
  program.releaseBuffers()
  const guards = [program.place(GUARD)]
  const memory = [poly, other].map((values) => {
    const operand = arrayFor(variant, input).from(values)
    const address = program.place(operand)
    guards.push(program.place(GUARD))
    return { address, count: operand.byteLength }
  })
  const [first, second] = memory
  if (variant.isRandom) drawRandomBytesFrom(program, second.address)

  const seed = program.read(second.address, 32)
  const args = [first.address, second.address, program.address(`hs_paper_ring_${n}`)]
  const call = follow ? findLeaks(program, entry, args, { memory }) : program.call(entry, args)
  const result = new (arrayFor(variant, output))(program.read(first.address, first.count).buffer)
  const isIntact = (at) => Buffer.compare(program.read(at, GUARD.length), GUARD) === 0
  return { ...call, seed, result, guardsAreIntact: guards.every(isIntact) }
}
