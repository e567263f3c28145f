/** The timing model, against its worked examples and against tools/cyclemeter.py. */
import { readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { Arguments } from '#host/meter/arguments.ts'
import { Program } from '#host/meter/program.ts'
import { exchangeOn } from './exchange.ts'
import { FORMS } from './forms.ts'
import { Dice, GENERAL, TRIALS, Writer } from './programs.ts'
import { AT_STM32_ADDRESSES, ask, assemble, boardModule, link } from './toolchain.ts'

async function ours(cpu, elf, calls) {
  const program = await Program.load(boardModule, readFileSync(elf), cpu)
  const notation = new Arguments(program)
  return calls.map((line) => {
    const [symbol, ...words] = line.split(' ')
    const args = words.map((word) => notation.value(word))
    const { cycles, instructions, returned } = program.call(symbol, args)
    return { cycles, instructions, returned }
  })
}

/** Both follow the same rules, so they must agree to the cycle. */
async function expectSameCounts(cpu, elf, calls, notes = calls) {
  const theirs = ask('cyclemeter_oracle', { elf, cpu, calls })
  const results = await ours(cpu, elf, calls)
  for (const [i, result] of results.entries()) expect(result, notes[i]).toEqual(theirs[i])
}

test("the model's worked examples", async () => {
  const examples = {
    '': 2,
    'ldr r2,[r0]; ldr r3,[r0,#4]': 5,
    'ldr r2,[r0]; ldr r3,[r2]': 6,
    'ldr r2,[r0]; ldr r3,[r1]': 6,
    'ldr r2,[r0]; str r2,[r0,#20]': 4,
    'str r2,[r0]; ldr r2,[r0,#20]': 6,
    'str r2,[r0,r2]': 4,
    'adds r0,#4; ldr r2,[r0]': 6,
    'ldr.w r2,[r0],#4; ldr.w r3,[r0],#4': 6,
    'ldr.w r2,[r0,#1]': 6,
    'ldm r0!,{r2,r3}; add.w r2,r2,r3; add.w r2,r2,r3; add.w r2,r2,r3': 9,
    'cmp r0,#0; it eq; moveq r0,#1': 4,
    'movs r0,#10; 1: subs r0,#1; bne 1b': 32,
  }
  const codes = Object.keys(examples)
  const elf = assemble(
    'm4',
    Object.fromEntries(codes.map((code, i) => [`f${i}`, `${code}; bx lr`])),
  )
  const program = await Program.load(boardModule, readFileSync(elf), 'm4')
  const inFlash = program.address('f0') - 1
  const cycles = codes.map((code, i) => {
    const inSram = program.place(32)
    program.write(inSram, Uint32Array.of(inSram))
    return [code, program.call(`f${i}`, [inSram, inFlash]).cycles]
  })
  expect(Object.fromEntries(cycles)).toEqual(examples)
})

/** The Python tool takes LDRT and its kin, which no compiler emits, for arithmetic. */
const isPricedByBoth = (form) => !/^(ldr|str)s?[bh]?t /.test(form)

/** It also loses the state of an IT block that Unicorn translates in two parts. */
const staysInOneBlock = (form) => isPricedByBoth(form) && !/^(msr|dmb|dsb|sev)/.test(form)

/** Takes a pointer to the middle of a buffer, and sets every register and flag that it reads. */
function randomFunction(cpu, dice) {
  const writer = new Writer(dice)
  const [base, index] = [`r${writer.base}`, `r${writer.index}`]
  const entry = [
    `push {r4-r7, lr}; sub sp, #256; mov ${base}, r0`,
    ...GENERAL.filter((r) => r !== writer.base).map(
      (r) => `ldr ${index}, =${dice.operand()}; mov r${r}, ${index}`,
    ),
    cpu === 'm4' ? `vldm ${base}, {s0-s31}` : '',
    `movs ${index}, #0; msr apsr_nzcvq${cpu === 'm4' ? 'g' : ''}, ${index}`,
    `movs ${index}, #${4 * dice.between(0, 15)}; b 1f; .ltorg; 1:`,
  ]
  const body = dice.some(20, () =>
    cpu === 'm4' && dice.between(0, 9) === 0
      ? writer.itBlock(staysInOneBlock)
      : writer.line(dice.pick(FORMS[dice.pick([cpu, cpu, 'm0'])].filter(isPricedByBoth))),
  )
  return {
    body,
    source: [...entry, ...body, 'movs r0, #0; add sp, #256; pop {r4-r7, pc}'].join('\n'),
  }
}

describe.each([
  ['m0', 'f0'],
  ['m4', 'f4'],
])('%s', (cpu, image) => {
  test('random programs', async () => {
    const dice = new Dice(5)
    const functions = dice.some(200 * TRIALS, () => randomFunction(cpu, dice))
    const elf = assemble(cpu, {
      start: 'bx lr',
      ...Object.fromEntries(functions.map((f, i) => [`f${i}`, f.source])),
    })
    const calls = functions.map((_, i) => `f${i} data+16384`)
    await expectSameCounts(
      cpu,
      elf,
      ['start data=zero:32768', ...calls],
      ['', ...functions.map((f) => f.body.join('; '))],
    )
  })

  test.each(['-O0', '-Os', '-O3'])('compiled C with its libraries, at %s', async (level) => {
    const elf = link(cpu, 'host/meter/tests/sample.c', [level, ...AT_STM32_ADDRESSES])
    const calls = ['median 60 12289', 'copy zero:999 zeroed+1 999', 'weigh 1 -2 3 -4 5 -6']
    await expectSameCounts(cpu, elf, calls)
  })

  test('newhope on the shipped image, within 0.5%', async () => {
    const { path, calls } = exchangeOn(image, 'newhope')
    const theirs = ask('cyclemeter_oracle', { elf: path, cpu, calls: Object.values(calls) })
    for (const [i, result] of (await ours(cpu, path, Object.values(calls))).entries()) {
      expect(result).toMatchObject({ returned: 0, instructions: theirs[i].instructions })
      expect(Math.abs(result.cycles / theirs[i].cycles - 1)).toBeLessThan(0.005)
    }
  })
})
