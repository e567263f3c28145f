/** Thumb instructions as text, by Capstone. */
/// <reference path="./capstone.d.ts" />
import type { Program } from '../meter/program.ts'

export type Disassembler = (
  program: Program,
  sizes: ReadonlyMap<number, number>,
) => Map<number, string>

const TARGET = /#(0x[\da-f]+)$/
const BRANCH = /^(b|bl|cbn?z|b(eq|ne|hs|lo|mi|pl|vs|vc|hi|ls|ge|lt|gt|le))(\.w)?$/
/** Capstone's names for r9 to r12 are not those that kernels are written with. */
const ALIASES: Record<string, string> = { sb: 'r9', sl: 'r10', fp: 'r11', ip: 'r12' }

/** Runs of adjacent instructions, since an IT changes the names of those after it. */
function runsOf(sizes: ReadonlyMap<number, number>): { start: number; end: number }[] {
  const runs: { start: number; end: number }[] = []
  for (const [address, size] of sizes) {
    const last = runs.at(-1)
    if (last?.end === address) last.end += size
    else runs.push({ start: address, end: address + size })
  }
  return runs
}

async function load(module: WebAssembly.Module): Promise<Disassembler> {
  const { default: create } = await import('@alexaltea/capstone-js')
  const instantiateWasm = (
    imports: WebAssembly.Imports,
    done: (instance: WebAssembly.Instance) => void,
  ) => WebAssembly.instantiate(module, imports).then(done)
  const library = await create({ instantiateWasm })
  const capstone = new library.Capstone(library.ARCH_ARM, library.MODE_THUMB | library.MODE_MCLASS)
  capstone.option(library.OPT_SKIPDATA, library.OPT_ON)

  return (program, sizes) => {
    const texts = new Map<number, string>()
    for (const { start, end } of runsOf(sizes)) {
      for (const { address, mnemonic, op_str } of capstone.disasm(
        program.read(start, end - start),
        start,
      )) {
        const target = BRANCH.test(mnemonic) ? Number(TARGET.exec(op_str)?.[1]) : Number.NaN
        const name = program.symbols.startsFunction(target)
          ? ` <${program.symbols.functionAt(target)}>`
          : ''
        const operands = op_str.replace(/\b(sb|sl|fp|ip)\b/g, (alias) => ALIASES[alias])
        texts.set(Number(address), `${mnemonic} ${operands}${name}`.trim())
      }
    }
    return texts
  }
}

const loaded = new WeakMap<WebAssembly.Module, Promise<Disassembler>>()

/** `module` is capstone.wasm. The result takes instructions' sizes, in order of address. */
export function disassemblerFrom(module: WebAssembly.Module): Promise<Disassembler> {
  const disassembler = loaded.get(module) ?? load(module)
  loaded.set(module, disassembler)
  return disassembler
}
