/** The interpreter and Unicorn must end with the same registers, flags and memory. */
import { readFileSync } from 'node:fs'
import crc32 from 'crc-32'
import { describe, expect, test } from 'vitest'
import { parseElf } from '#host/meter/elf.ts'
import { BoardFault, Machine } from '../machine.ts'
import { FORMS } from './forms.ts'
import { Dice, TRIALS, Writer } from './programs.ts'
import { ask, assemble, boardModule, imageOf } from './toolchain.ts'

const [IMAGE_AT, RAM_AT, RAM_BYTES] = [0x0800_0000, 0x2000_0000, 0x4000]
const [SP, S0] = [13, 32]
const FLAG_BITS = { m0: 0xf000_0000, m4: 0xf80f_0000 }

const pointer = (dice) => RAM_AT + RAM_BYTES / 2 + 4 * dice.between(-64, 64)

function randomState(cpu, dice, draw = () => dice.operand()) {
  const registers = [
    ...dice.some(15, draw),
    ...dice.some(cpu === 'm4' ? 32 : 0, () => dice.float()),
  ]
  registers[SP] = pointer(dice)
  return { registers, flags: (dice.word() & FLAG_BITS[cpu]) >>> 0 }
}

/** Gives each case its `ours` and `theirs`. One with no `end` stops where Unicorn did. */
async function runBoth(cpu, code, cases) {
  const image = Buffer.concat([code], (code.length + 0x1000) & ~0xfff)
  const dice = new Dice(1)
  const ram = Buffer.from(Uint32Array.from(dice.some(RAM_BYTES / 4, () => dice.operand())).buffer)
  const memory = { image: image.toString('hex'), ram: ram.toString('hex') }
  const answers = ask('unicorn_oracle', { cpu, cases, ...memory, imageAt: IMAGE_AT, ramAt: RAM_AT })

  const machine = await Machine.create(boardModule, {})
  const { exports } = machine
  exports.map(IMAGE_AT, image.length, false)
  exports.map(RAM_AT, RAM_BYTES, true)
  machine.write(IMAGE_AT, image)
  const run = ({ start, registers, flags }, end) => {
    exports.startCore(cpu === 'm4')
    machine.write(RAM_AT, ram)
    machine.registers.set(registers.slice(0, 15))
    machine.registers.set(registers.slice(15), S0)
    exports.setStatus(flags)
    try {
      exports.call(start, end, 1000, false)
    } catch (error) {
      if (error instanceof BoardFault) return { fault: error.reason }
      throw error
    }
    const after = [...machine.registers]
    return {
      pc: exports.programCounter() >>> 0,
      registers: [...after.slice(0, 15), ...after.slice(S0, S0 + registers.length - 15)],
      flags: exports.status() >>> 0,
      ram: crc32.buf(machine.read(RAM_AT, RAM_BYTES)) >>> 0,
    }
  }
  return cases.map((one, i) => {
    const theirs = answers[i]
    return { ...one, theirs, ours: run(one, one.end ?? theirs.pc ?? one.start + one.bytes) }
  })
}

function expectAgreement(results) {
  const differing = results.filter(
    ({ ours, theirs }) => ours.fault || JSON.stringify(ours) !== JSON.stringify(theirs),
  )
  for (const { text, ours, theirs } of differing) expect(ours, text).toEqual(theirs)
  expect(differing).toEqual([])
}

/** Each snippet is made by a function of a Writer. Half of them start between words. */
async function expectSnippetsToAgree(cpu, dice, snippets) {
  const cases = snippets.map((write) => {
    const writer = new Writer(dice)
    const state = randomState(cpu, dice)
    state.registers[writer.base] = pointer(dice)
    state.registers[writer.index] = 4 * dice.between(0, 15)
    return { ...state, text: `${dice.pick(['', 'nop; '])}${write(writer)}` }
  })
  const sources = cases.map(({ text }, i) => [`start${i}`, `${text}\nend${i}: nop`])
  const elf = assemble(cpu, Object.fromEntries(sources))
  const at = new Map(parseElf(readFileSync(elf)).symbols.map(({ name, value }) => [name, value]))
  const placed = cases.map((one, i) => ({
    ...one,
    start: at.get(`start${i}`) & ~1,
    end: at.get(`end${i}`),
  }))
  expectAgreement(await runBoth(cpu, imageOf(elf), placed))
}

/** Random bits, so every register in every field, and the encodings that no assembler writes. */
async function runEncodings(cpu, dice, count) {
  const SLOT = 8
  const code = Buffer.alloc(SLOT * count)
  const cases = dice.some(count, (_, i) => {
    const wide = dice.between(0, cpu === 'm4' ? 3 : 1) > 0
    const first = wide ? dice.between(0xe800, 0xffff) : dice.between(0, 0xe7ff)
    const second = dice.between(0, 0xffff) | dice.pick([0, 0, 0xf000])
    const start = SLOT * i + dice.pick([0, 2])
    code.writeUInt32LE(first + second * 2 ** 16, start)
    const addressPart = () => dice.pick([pointer(dice), pointer(dice), dice.between(0, 40)])
    return {
      ...randomState(cpu, dice, dice.pick([undefined, addressPart])),
      text: [first, ...(wide ? [second] : [])]
        .map((half) => half.toString(16).padStart(4, '0'))
        .join(' '),
      start: IMAGE_AT + start,
      bytes: wide ? 4 : 2,
      count: 1,
    }
  })
  return runBoth(cpu, code, cases)
}

describe.each(['m0', 'm4'])('%s', (cpu) => {
  test('every form of every instruction', async () => {
    const dice = new Dice(2)
    const snippets = FORMS[cpu].map((form) => (writer) => writer.line(form))
    await expectSnippetsToAgree(cpu, dice, dice.some(8 * TRIALS, () => snippets).flat())
  })

  test('random encodings', async () => {
    const results = await runEncodings(cpu, new Dice(3), 6000 * TRIALS)
    const isIt = (text) => /^bf.[^0]$/.test(text) // which cannot run alone
    const accepted = results.filter(({ text, ours }) => !ours.fault && !isIt(text))
    expect(accepted.length).toBeGreaterThan(results.length / 4)
    expectAgreement(accepted)
  })
})

test('a fused multiply-add rounds once', async () => {
  // The product is a tie between two floats, and the addend is too small for a double to notice.
  const operands = [0x3f80_0800, 0x3f80_0800, 0x0080_0000]
  const loads = operands.map((bits, i) => `ldr r0, =${bits}; vmov s${i}, r0`).join('; ')
  await expectSnippetsToAgree('m4', new Dice(1), [() => `${loads}; vfma.f32 s2, s0, s1`])
})

test('IT blocks of every length and condition', async () => {
  const dice = new Dice(4)
  const snippets = dice.some(2000 * TRIALS, () => (writer) => writer.itBlock())
  await expectSnippetsToAgree('m4', dice, snippets)
})
