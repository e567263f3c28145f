import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { assemble, boardModule } from '#wasm/board/tests/toolchain.ts'
import { framesOf } from '../frames.ts'
import { Program } from '../program.ts'
import { traceCall, WORK } from '../trace.ts'

const FUNCTIONS = {
  outer: 'push {r4, lr}; bl middle; bl leaf; pop {r4, pc}',
  middle: 'ldr r2, [r0]; muls r2, r2; strh r2, [r0, #6]; b leaf',
  leaf: 'movs r1, #3; 1: subs r1, #1; bne 1b; bx lr',
}
const load = (cpu) => Program.load(boardModule, readFileSync(assemble(cpu, FUNCTIONS)), cpu)

test('a trace has each instruction with its price, and each access', async () => {
  const program = await load('m4')
  const buffer = program.place(8)
  const { steps, accesses } = traceCall(program, 'middle', [buffer]).trace
  expect([...steps.cycles]).toEqual([1, 2, 1, 2, 1, 1, 2, 1, 2, 1, 1, 2])
  expect([...steps.stalls.slice(0, 3)]).toEqual([0, 1, 0])
  const work = Array.from(steps.work.slice(0, 5), (index) => WORK[index])
  expect(work).toEqual(['memory', 'multiply', 'memory', 'branch', 'arithmetic'])
  const { step, address, bytes, stores } = accesses
  expect([step, address, bytes, stores].map((column) => [...column])).toEqual([
    [0, 2],
    [buffer, buffer + 6],
    [4, 2],
    [0, 1],
  ])
})

test.each(['m0', 'm4'])('on the %s, frames follow calls, tail calls and returns', async (cpu) => {
  const program = await load(cpu)
  const { trace, cycles } = traceCall(program, 'outer', [program.place(8)])
  expect(framesOf(trace.steps, program.symbols)).toEqual([
    { symbol: 'outer', depth: 0, first: 0, end: 24 },
    { symbol: 'middle', depth: 1, first: 2, end: 14 },
    { symbol: 'leaf', depth: 2, first: 6, end: 14 },
    { symbol: 'leaf', depth: 1, first: 15, end: 23 },
  ])
  expect(trace.steps.start.at(-1)).toBe(cycles)
  expect(trace.stackPointer - trace.steps.stackPointer[0]).toBe(8)
})

test('a tap keeps the first values of a register, and changes no count', async () => {
  const program = await load('m0')
  const { cycles } = program.call('leaf')
  const entry = program.address('leaf')
  const samples = program.tap([{ address: entry + 1, register: 1, visits: 2 }])
  expect(program.repeat(entry, [], 100)).toBe(cycles)
  expect([...samples]).toEqual([2, 1])
})
