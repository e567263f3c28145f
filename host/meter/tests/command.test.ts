import { spawnSync } from 'node:child_process'
import { readFileSync, truncateSync, writeFileSync } from 'node:fs'
import { basename, join, resolve } from 'node:path'
import { expect, test } from 'vitest'
import { assemble, folder, link } from '#wasm/board/tests/toolchain.ts'

const sample = basename(link('m4', 'host/meter/tests/sample.c', ['-O2']))
const loops = basename(
  assemble('m0', { ten: 'movs r0,#10; 1: subs r0,#1; bne 1b; bx lr', forever: 'b .' }),
)

/** Runs in the folder of the ELF files, so every path is relative. */
const meter = (...words) =>
  spawnSync('node', [resolve('build/hopescope.js'), 'meter', ...words], {
    cwd: folder,
    encoding: 'utf8',
  })
const json = (...words) => JSON.parse(meter(...words, '--json').stdout)

test('prints one JSON object', () => {
  expect(json(loops, 'ten', '--cpu', 'm0')).toMatchObject({
    cycles: 42,
    instructions: 22,
    returned: 0,
  })
})

test('tells people that the count is modelled, and where it went', () => {
  const { stdout } = meter(loops, 'ten', '--cpu', 'm4', '--profile')
  expect(stdout).toContain('32 cycles, modelled')
  expect(stdout).toMatch(/32 +100\.0% +22 +ten/)
})

test('keeps negative integers in their places among options', () => {
  const { returned } = json(sample, 'weigh', '-1', '2', '--cpu', 'm4', '-0x3', '4', '5', '-6')
  expect(returned | 0).toBe(-1 + 20 - 300 + 4000 + 50_000 - 600_000)
})

test('runs set-up calls in order, and dumps named buffers', () => {
  const setup = ['--setup', 'copy a=zero:4 hex:01020304 4', '--setup', 'copy b=zero:3 a+1 3']
  const result = json(sample, 'largest', 'b', '1', '--cpu', 'm4', ...setup, '--dump', 'b')
  expect(result).toMatchObject({ returned: 0x0302, buffers: { b: '020304' } })
})

writeFileSync(join(folder, 'cut.elf'), readFileSync(join(folder, sample)).subarray(0, 500))
writeFileSync(join(folder, 'huge.elf'), '')
truncateSync(join(folder, 'huge.elf'), 2 ** 32)

test.each([
  ['missing.elf f --cpu m4', /no file at missing\.elf/],
  ['. f --cpu m4', /no file at \./],
  ['cut.elf f --cpu m4', /truncated/],
  ['huge.elf f --cpu m4', /over the limit of 64 MB/],
  ['LOOPS ten --cpu m3', /m0, m4/],
  ['LOOPS ten --cpu m0 --profiel', /unknown option '--profiel'/],
  ['LOOPS forever --cpu m0 --limit 1000', /No return within 1000 cycles.* in forever/],
])('refuses `%s` in one line', (words, message) => {
  const { status, stdout, stderr } = meter(...words.replace('LOOPS', loops).split(' '), '--json')
  expect([status, stdout]).toEqual([1, ''])
  expect(stderr).toMatch(/^error: .*\n$/)
  expect(stderr).toMatch(message)
})
