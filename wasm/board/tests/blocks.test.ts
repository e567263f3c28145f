/** The cache of decoded code must never show. */
import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { Program } from '#host/meter/program.ts'
import { assemble, boardModule } from './toolchain.ts'

async function call(code) {
  const elf = readFileSync(assemble('m0', { f: code }))
  return (await Program.load(boardModule, elf, 'm0')).call('f')
}

test.each([
  ['instructions', 'adds r0, #1', 100_000, 1],
  ['blocks', 'adds r0, #1; b 2f; 2:', 10_000, 4],
])('a loop with more %s than the cache holds', async (_, step, steps, cyclesEach) => {
  const { returned, cycles, profile } = await call(`movs r1, #3; mov r2, pc; nop
    .rept ${steps}\n${step}\n.endr
    subs r1, #1; beq 1f; mov pc, r2; 1: bx lr`)
  const [entry, twoRepeats, exit] = [3, 2 * 5, 7]
  expect(returned).toBe(3 * steps)
  expect(cycles).toBe(entry + 3 * steps * cyclesEach + twoRepeats + exit)
  expect(profile[0].cycles).toBe(cycles)
})

test('code in RAM that is rewritten takes effect after an ISB', async () => {
  const { returned } = await call(`push {lr}; ldr r1, =in_ram; adds r2, r1, #1
    blx r2; movs r3, #10; strb r3, [r1]; dsb; isb; blx r2; pop {pc}
    .ltorg; .data; in_ram: adds r0, #1; bx lr`)
  expect(returned).toBe(11)
})
