import { readFileSync } from 'node:fs'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { assemble, boardModule, link } from '#wasm/board/tests/toolchain.ts'
import { parseElf } from '../elf.ts'
import { layoutFor } from '../layout.ts'
import { meter, Program } from '../meter.ts'

const build = (cpu, ...flags) =>
  readFileSync(link(cpu, 'host/meter/tests/sample.c', ['-O2', ...flags]))
const sample = build('m4')
const run = (elf, line, options = {}) => {
  const [symbol, ...args] = line.split(' ')
  return meter(boardModule, { elf, symbol, args, cpu: 'm4', ...options })
}

test.each([
  ['an STM32', '0x08000000', '0x20000000'],
  ['an nRF52, with code at zero', '0', '0x20000000'],
  ['an RP2040', '0x10000000', '0x20000000'],
  ['a Kinetis, whose RAM spans 0x20000000', '0x400', '0x1fffe000'],
  ['an STM32H7, whose RAM is where the buffers usually go', '0x08100000', '0x30000000'],
  ['an i.MX RT', '0x60000000', '0x80000000'],
  ['a debugger, all in RAM', '0x20000000', '0x20008000'],
])('runs a program linked for %s', async (_, text, data) => {
  const elf = build('m0', `-Wl,-Ttext=${text},-Tdata=${data}`)
  const options = { cpu: 'm0', setup: ['count 3', 'copy zero:16 primes 16'] }
  expect((await run(elf, 'count 3', options)).returned).toBe(100 + 7 + 14)
})

describe('arguments', () => {
  test.each([
    ['largest primes 8', 19],
    ['largest primes+4 2', 7],
    ['largest hex:0100FFfe 2', 0xfeff],
    ['largest zero:0x10 8', 0],
    ['largest coef:1000:5 1000', 4],
    ['weigh 0b11 0o7 1_0 0 0 0', 1073],
    ['weigh -2147483648 0 0 0 0 0', 2 ** 31],
  ])('%s', async (line, returned) => {
    expect((await run(sample, line)).returned).toBe(returned)
  })

  test('random buffers follow the seed', async () => {
    const draw = async (seed) =>
      (await run(sample, 'largest x=rand:16 8', { seed, dump: ['x'] })).buffers.get('x')
    expect(await draw(1)).toEqual(await draw(1))
    expect(await draw(1)).not.toEqual(await draw(2))
  })

  test.each([
    ['cuont 1', /no symbol named "cuont"/],
    ['primes', /"primes" is data/],
    ['count nothing', /"nothing": no symbol or buffer/],
    ['count 1.5', /not an integer/],
    ['count 0x100000000', /not an integer/],
    ['count hex:123', /Bad argument "hex:123"/],
    ['count ones:4', /a buffer is zero:N/],
    ['count zero:9999999999', /from 0 to 1048576/],
    ['copy zero:1000000 zero:1000000 0', /over the limit of 1048576 bytes/],
  ])('refuses %s', (line, message) => expect(run(sample, line)).rejects.toThrow(message))
})

describe('functions that do not return', () => {
  const elf = readFileSync(
    assemble('m4', {
      spins: 'b .',
      recurses: 'push {lr}; bl recurses',
      reads_null: 'movs r0, #0; ldr r0, [r0]',
      writes_code: 'mov r1, pc; strb r0, [r1]',
      sleeps: 'wfi; bx lr',
      traps: 'bkpt',
      undefined: 'udf #0',
      leaves_thumb: 'movs r0, #8; bx r0',
    }),
  )
  test.each([
    ['spins', /No return within 1000000 cycles/],
    ['recurses', /Write to 0x30fffffc, outside memory/],
    ['reads_null', /Read of 0x00000000, outside memory/],
    ['writes_code', /read-only memory/],
    ['sleeps', /nothing to wake/],
    ['traps', /Breakpoint/],
    ['undefined', /Undefined/],
    ['leaves_thumb', /lacks the Thumb bit/],
  ])('%s', async (symbol, message) => {
    const error = await run(elf, symbol, { limit: 1e6 }).catch((thrown) => thrown)
    expect(error.message).toMatch(message)
    expect(error.message).toMatch(new RegExp(`at 0x080000.. in ${symbol}\\)$`))
  })

  test('M4 code on the M0', () =>
    expect(run(sample, 'median 4 7', { cpu: 'm0' })).rejects.toThrow(/not a Cortex-M0 instr/))
})

test('reports the stack, clobbered registers, and a profile that adds up', async () => {
  const functions = {
    outer: 'push {r4, lr}; movs r4, #0; bl inner; pop {r4, pc}',
    inner: 'sub sp, #40; movs r5, #0; vmov s16, r5; add sp, #40; bx lr',
  }
  const program = await Program.load(boardModule, readFileSync(assemble('m4', functions)), 'm4')
  const call = program.call('outer')
  expect([...call.costs.values()].reduce((sum, { cycles }) => sum + cycles, 0)).toBe(18)
  expect(call).toMatchObject({
    stackBytes: 48,
    clobbered: ['r5', 's16'],
    cycles: 18,
    profile: [
      { symbol: 'outer', cycles: 12, instructions: 4 },
      { symbol: 'inner', cycles: 6, instructions: 5 },
    ],
  })
})

describe('files', () => {
  const patched = (at, byte) => Uint8Array.from(sample).fill(byte, at, at + 1)

  test.each([
    ['an empty file', new Uint8Array(), /not an ELF file/],
    ['source code', readFileSync('host/meter/tests/sample.c'), /not an ELF file/],
    ['a 64-bit file', patched(4, 2), /not for 32-bit little-endian ARM/],
    ['a RISC-V file', patched(18, 243), /not for 32-bit little-endian ARM/],
    ['an object file', build('m4', '-c'), /Link it first/],
    ['a stripped file', build('m4', '-s'), /no symbols/],
  ])('refuses %s', (_, elf, message) => expect(run(elf, 'count 1')).rejects.toThrow(message))

  test('refuses a file cut at any point', () => {
    fc.assert(
      fc.property(fc.integer({ min: 4, max: sample.length - 1 }), (length) => {
        expect(() => parseElf(sample.subarray(0, length))).toThrow(/truncated/)
      }),
    )
  })

  test('a damaged header gives a layout or a refusal of our own', () => {
    const headers = fc.oneof(
      fc.nat(120),
      fc.nat(400).map((back) => sample.length - 1 - back),
    )
    fc.assert(
      fc.property(headers, fc.nat(255), (at, byte) => {
        try {
          const { regions } = layoutFor(parseElf(patched(at, byte)).segments)
          expect(regions.every(({ address, size }) => address + size <= 2 ** 32)).toBe(true)
        } catch (error) {
          expect(error.message).toMatch(/^(The ELF file|This is not an ELF|The program is over)/)
        }
      }),
      { numRuns: 2000 },
    )
  })
})
