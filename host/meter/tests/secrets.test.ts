/** The check may call too much secret, but never too little. */
import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { FORMS } from '#wasm/board/tests/forms.ts'
import { Dice, TRIALS, Writer } from '#wasm/board/tests/programs.ts'
import { assemble, boardModule } from '#wasm/board/tests/toolchain.ts'
import { Program } from '../program.ts'
import { findLeaks } from '../secrets.ts'

/** A state is s0 to s31, the flags, r0 to r12 and lr. */
const [R0, WORDS] = [33, 47]
const PROBE_BYTES = 8
const DATA_BYTES = 2 ** 14

const fromState = (code) => `push {r0, lr}; sub sp, #256
  vldm r0!, {s0-s31}; ldr r1, [r0], #4; msr apsr_nzcvqg, r1; ldm r0, {r0-r12, lr}
  ${code}
  push {r0-r12, lr}; b.w finish`

/** Writes the state back, and branches on each of its words. */
const FINISH = `mrs r0, apsr; push {r0}; vpush {s0-s31}; ldr r1, [sp, #${256 + 4 * WORDS}]
  probes:
  .rept ${WORDS}; pop {r0}; stm r1!, {r0}; cbz r0, 1f; nop; 1:
  .endr
  add sp, #256; pop {r0, pc}`

test('whatever changes with a secret is followed, through every instruction', async () => {
  const dice = new Dice(6)
  const cases = dice
    .some(3 * TRIALS, () => FORMS.m4)
    .flat()
    .map((form) => {
      const writer = new Writer(dice)
      return { writer, code: writer.line(form) }
    })
  const functions = Object.fromEntries(cases.map(({ code }, i) => [`f${i}`, fromState(code)]))
  const elf = assemble('m4', { ...functions, finish: FINISH })
  const program = await Program.load(boardModule, readFileSync(elf), 'm4')
  const [state, data] = [program.place(4 * WORDS), program.place(DATA_BYTES)]
  const randomWords = (count) => Uint32Array.from(dice.some(count, () => dice.operand()))
  const contents = [randomWords(DATA_BYTES / 4), randomWords(DATA_BYTES / 4)]
  const probes = program.address('probes')
  let spread = 0

  for (const [i, { writer, code }] of cases.entries()) {
    const start = randomWords(WORDS)
    start[R0 + writer.base] = data + DATA_BYTES / 2
    start[R0 + writer.index] = 4
    const pointers = [R0 + writer.base, R0 + writer.index]
    const secretWords = [...start.keys()].filter(
      (w) => !pointers.includes(w) && dice.word() % 3 === 0,
    )
    const secretData = dice.word() % 2 === 0
    const memory = secretWords.map((word) => ({ address: state + 4 * word, count: 4 }))
    if (secretData) memory.push({ address: data, count: DATA_BYTES })

    const [one, other] = [0, 1].map((run) => {
      for (const word of secretWords) start[word] = dice.operand()
      program.write(state, start)
      program.write(data, contents[secretData ? run : 0])
      const { leaks } = findLeaks(program, `f${i}`, [state], { memory })
      return { leaks, end: new Uint32Array(program.read(state, 4 * WORDS).buffer) }
    })
    if (one.leaks.some(({ symbol }) => symbol !== 'finish')) continue // caught in the act
    const followed = one.leaks.map(({ address }) => Math.floor((address - probes) / PROBE_BYTES))
    const changed = [...start.keys()].filter((word) => one.end[word] !== other.end[word])
    expect(
      changed.filter((word) => !followed.includes(word)),
      code,
    ).toEqual([])
    expect(followed.length, code).toBeLessThan(WORDS)
    if (changed.some((word) => !secretWords.includes(word))) spread++
  }
  expect(spread).toBeGreaterThan(cases.length / 8)
})
