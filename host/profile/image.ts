/** The structures of core/include/hopescope.h, as they lie in a shipped image. */
import type { Cpu, Program } from '../meter/program.ts'

export const CONTEXT_BYTES = 24
export const MESSAGE_BYTES: Readonly<Record<Cpu, number>> = { m0: 2184, m4: 2216 }
/** Of hs_scheme and of hs_kernel. Each begins with its name. */
const ENTRY_BYTES = 16

export const wordsAt = (program: Program, address: number, count: number): Uint32Array =>
  new Uint32Array(program.read(address, 4 * count).buffer)

/** The address of an entry in a table of schemes or of kernels. */
export function entryNamed(program: Program, table: string, name: string): number | undefined {
  const { value, size } = program.symbols.get(table)
  const hasName = (entry: number): boolean => {
    const [text] = wordsAt(program, entry, 1)
    return text > 0 && String.fromCharCode(...program.read(text, name.length + 1)) === `${name}\0`
  }
  return Array.from({ length: size / ENTRY_BYTES }, (_, i) => value + i * ENTRY_BYTES).find(hasName)
}
