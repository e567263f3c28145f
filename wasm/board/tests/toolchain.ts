/** Builds small programs for the tests, and asks the Python oracles about them. */
import { execFileSync } from 'node:child_process'
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll } from 'vitest'

export const boardModule = await WebAssembly.compile(readFileSync('build/wasm/board.wasm'))

export const folder = mkdtempSync(join(tmpdir(), 'hopescope-'))
afterAll(() => rmSync(folder, { recursive: true }))

const CPU_FLAGS = {
  m0: ['-mcpu=cortex-m0'],
  m4: ['-mcpu=cortex-m4', '-mfpu=fpv4-sp-d16', '-mfloat-abi=hard'],
}
export const AT_STM32_ADDRESSES = ['-Wl,-Ttext=0x08000000,-Tdata=0x20000000']
let built = 0

/** Compiles and links a source file, and returns the path of the ELF file. */
export function link(cpu, source, flags = AT_STM32_ADDRESSES) {
  const elf = join(folder, `${built++}.elf`)
  const common = ['-mthumb', '-nostartfiles', '-Wl,-e0', '-Wa,--no-warn', '-o', elf]
  execFileSync('arm-none-eabi-gcc', [...CPU_FLAGS[cpu], ...common, ...flags, source])
  return elf
}

/** `functions` maps each name to its assembly. Each starts on a word boundary. */
export function assemble(cpu, functions, flags = AT_STM32_ADDRESSES) {
  const source = join(folder, `${built++}.s`)
  const bodies = Object.entries(functions).map(
    ([name, body]) => `.text; .balign 4; .global ${name}; .thumb_func; ${name}:\n${body}\n.ltorg\n`,
  )
  writeFileSync(source, `.syntax unified\n${bodies.join('')}`)
  return link(cpu, source, flags)
}

/** The bytes of an ELF file's code. */
export function imageOf(elf) {
  execFileSync('arm-none-eabi-objcopy', ['-O', 'binary', '-j', '.text', elf, `${elf}.bin`])
  return readFileSync(`${elf}.bin`)
}

/** Each oracle reads one JSON request and writes one JSON answer. */
export function ask(oracle, request) {
  const answer = execFileSync('.venv/bin/python', ['-m', `wasm.board.tests.${oracle}`], {
    input: JSON.stringify(request),
    maxBuffer: 2 ** 28,
  })
  return JSON.parse(answer)
}
