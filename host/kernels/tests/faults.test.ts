import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { analyse } from '../analyse.ts'
import { build } from '../toolchain.ts'
import {
  assets,
  examine,
  layerMask,
  ML_DSA,
  ML_KEM,
  NEWHOPE,
  Q_7681,
  source,
  tablesFor,
  textAt,
  write,
} from './bench.ts'

/** Twiddle k belongs to the layer of 2^⌊log₂ k⌋ blocks. */
test.each([
  [3329, 'ntt', 1, 1, ML_KEM, {}],
  [3329, 'ntt', 21, 5, ML_KEM, { cpu: 'm0', optimise: 's' }],
  [3329, 'ntt', 11, 4, ML_KEM, { file: 'packed.S' }],
  [3329, 'intt', 77, 1, ML_KEM, { optimise: '3' }],
  [3329, 'intt', 5, 5, ML_KEM, { optimise: '0' }],
  [3329, 'intt', 1, 7, ML_KEM, {}],
  [8380417, 'ntt', 200, 8, ML_DSA, {}],
  [8380417, 'intt', 40, 3, ML_DSA, {}],
  [12289, 'ntt', 70, 7, NEWHOPE, {}],
])('q = %i, %s: wrong twiddle %i is in layer %i', async (_, symbol, at, layer, ring, options) => {
  const damage = (twiddles) => twiddles[at]++
  const { correct, convention, mistake } = await examine(ring, symbol, { ...options, damage })
  expect({ correct, root: convention.root }).toEqual({ correct: false, root: ring.root })
  expect(mistake).toMatchObject({ kind: 'constant', layer, input: [{ value: 1 }] })
  const blocks = 2 ** Math.floor(Math.log2(at))
  const block = symbol === 'ntt' ? at - blocks : 2 * blocks - 1 - at
  expect(Math.floor((mistake.index * blocks) / ring.n)).toBe(block)
  expect(textAt(mistake.place)).toMatch(/\* b;|two_layers 32/)
})

test.each([
  ['m4', '2'],
  ['m0', '0'],
])('an overflow that only extreme inputs reach (%s, -O%s)', async (cpu, optimise) => {
  // Sixteen inputs of 2,100 pass 2^15 in layer 4, where random ones add up to about half of that.
  const options = { cpu, optimise, reduced: layerMask(4, 6), range: { low: 0, high: 2100 } }
  const { mistake } = await examine(ML_KEM, 'intt', options)
  expect(mistake).toMatchObject({ kind: 'overflow', foundBy: 'extreme', layer: 4 })
  expect(mistake.input).toHaveLength(16)
  expect(mistake.index).toBe(mistake.input[0].index)
  expect(textAt(mistake.place)).toContain('INVERSE SUM')
  expect(mistake.passingRanges).toEqual([{ low: -1664, high: 1664 }])
})

test('a mistyped constant of Plantard, which is no twiddle at all', async () => {
  const tables = readFileSync(tablesFor(ML_KEM), 'utf8').replace(
    /(plantard\[\] = \{(?:\d+U,){40})/,
    '$1 0x12345 ^ ',
  )
  const { elf } = await build([source('packed.S'), write('typo.c', tables)], { cpu: 'm4' })
  const { mistake } = await analyse(assets, elf, { symbol: 'ntt', cpu: 'm4', n: 256, q: 3329 })
  expect(mistake.layer).toBe(6)
  expect(Math.floor(mistake.index / 8)).toBe(40 - 32)
})

test('a wrong root for a whole layer still leaves the convention', async () => {
  const text = readFileSync('host/kernels/templates/ntt.c', 'utf8').replace('1591', '1592')
  const { elf } = await build([write('edited.c', text)], { cpu: 'm4' })
  const analysis = await analyse(assets, elf, { symbol: 'ntt', cpu: 'm4', n: 1024, q: 12289 })
  expect(analysis).toMatchObject({ convention: { root: 7 }, mistake: { layer: 4 } })
})

test('of many overflows, the earliest is reported', async () => {
  const { mistake } = await examine(ML_KEM, 'intt', { reduced: 0 })
  expect(mistake).toMatchObject({ kind: 'overflow', foundBy: 'random', layer: 4 })
})

test('an overflow of 32 bits', async () => {
  const range = { low: -(2 ** 23) - 2 ** 16, high: 2 ** 23 + 2 ** 16 }
  const { mistake } = await examine(ML_DSA, 'intt', { range })
  expect(mistake).toMatchObject({ kind: 'overflow', foundBy: 'extreme', layer: 8, index: 0 })
  expect(mistake.passingRanges).toEqual([{ low: -8380416, high: 8380416 }])
})

test.each([
  ['ntt', 'm4', '2'],
  ['reduced_ntt', 'm0', 's'],
])('an overflow that only a search reaches (%s, %s, -O%s)', async (symbol, cpu, optimise) => {
  // Seven layers with no reduction add seven products of up to about 0.55 q to an input of q.
  const { mistake } = await examine(Q_7681, symbol, { cpu, optimise, reduced: layerMask(8) })
  expect(mistake).toMatchObject({ kind: 'overflow', foundBy: 'search' })
  expect(mistake.layer).toBe(7)
  expect(textAt(mistake.place)).toContain('FORWARD SUM')
})

test.each([
  ['BRANCH', 'branch', 'm0', ML_KEM],
  ['BRANCH', 'branch', 'm4', ML_DSA],
  ['TABLE', 'address', 'm4', ML_KEM],
])('a planted %s is a leak by %s on the %s', async (macro, kind, cpu, ring) => {
  const analysis = await examine(ring, 'ntt', {
    cpu,
    optimise: '1',
    flags: [`-D${macro}`, '-fno-if-conversion2'],
  })
  expect(analysis).toMatchObject({ correct: true, constantTime: false })
  for (const leak of analysis.leaks)
    expect([leak.kind, textAt(leak.place)]).toEqual([
      kind,
      expect.stringContaining(`/* ${macro} */`),
    ])
  // Timing alone would miss the table.
  const { fixed, random } = analysis.timing
  expect([fixed.length, random.length > 1]).toEqual([1, macro === 'BRANCH'])
})

test('butterflies modulo another number are wrong, with no convention', async () => {
  const analysis = await examine(ML_KEM, 'ntt', { q: 7681, range: { low: 0, high: 3328 } })
  expect(analysis).toMatchObject({ correct: false, convention: null })
  expect(analysis.mistake.message).toMatch(/7 layers.*modulo 7681/)
})

async function examineLines(lines, request = {}) {
  const file = write('f.s', ['.syntax unified; .global f; .thumb_func; f:', ...lines].join('\n'))
  const { elf } = await build([file], { cpu: 'm0' })
  return analyse(assets, elf, { symbol: 'f', cpu: 'm0', n: 16, q: 97, limit: 10_000, ...request })
}

test.each([
  ['fault', /Read of 0x00000000, outside memory/, 3, ['movs r1, #0', 'ldr r1, [r1]', 'bx lr']],
  ['fault', /Unaligned/, 3, ['adds r0, #1', 'ldrh r1, [r0]', 'bx lr']],
  ['endless', /No return within 10000 cycles/, 3, ['nop', '1: b 1b']],
  ['endless', /No return/, 3, ['ldrh r1, [r0, #2]; cmp r1, #0', '1: bne 1b', 'bx lr']],
  ['clobbered', /does not preserve r5/, 3, ['nop', 'movs r5, #0', 'bx lr']],
  ['clobbered', /does not preserve sp/, 2, ['push {r4}', 'bx lr']],
  [
    'stray-write',
    /at byte 32 of coefficients that have 32/,
    3,
    ['strh r0, [r0, #30]', 'strh r0, [r0, #32]', 'bx lr'],
  ],
  ['stray-write', /4 bytes before/, 3, ['subs r0, #4', 'str r0, [r0]', 'bx lr']],
  ['fault', /Write to \w+, outside memory/, 2, ['str r0, [sp]', 'bx lr']],
])('%s: %s, at line %i', async (kind, message, line, lines) => {
  const { correct, violations } = await examineLines(lines)
  expect({ correct, violations }).toMatchObject({
    correct: false,
    violations: [{ kind, message: expect.stringMatching(message), place: { line, symbol: 'f' } }],
  })
})

test('any other function gets its profile and the check of constant time', async () => {
  const lines = ['ldrb r2, [r1]', 'ldrb r2, [r0, r2]', 'bx lr']
  const request = { n: undefined, q: undefined }
  const leaky = await examineLines(lines, { ...request, args: ['zero:256', 'rand:4'] })
  expect(leaky).toMatchObject({
    correct: null,
    constantTime: false,
    cycles: 7,
    layers: [],
    other: { cycles: 7 },
  })
  expect(leaky.leaks).toMatchObject([{ kind: 'address', place: { line: 3 } }])
  expect(
    (await examineLines(lines, { ...request, args: ['rand:256', 'zero:4'] })).constantTime,
  ).toBe(true)
  expect(
    (await examineLines(lines, { ...request, args: ['zero:256', 'zero:4'] })).constantTime,
  ).toBe(null)
  expect(await examineLines(['bx lr'])).toMatchObject({
    correct: null,
    warnings: [{ kind: 'not-a-transform' }],
  })
})
