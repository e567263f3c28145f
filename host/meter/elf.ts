/** What running a linked 32-bit ARM executable takes: its segments and its symbols. */

const MAX_ELF_BYTES = 64 * 2 ** 20
const MAX_SYMBOLS = 250_000

export interface Segment {
  address: number
  /** In memory, where zeros follow the bytes. */
  size: number
  bytes: Uint8Array
  writable: boolean
}

export interface ElfSymbol {
  name: string
  /** With bit 0 set for a Thumb function. */
  value: number
  size: number
  /** A function, or a global label of no declared type. */
  isCode: boolean
  /** Declared as an object. A local label is neither. */
  isData: boolean
  /** Unseen by other files, as `static` makes it. */
  isLocal: boolean
}

export interface Elf {
  segments: Segment[]
  symbols: ElfSymbol[]
}

/** Contents by name. */
export type Sections = ReadonlyMap<string, Uint8Array>

const MAGIC = 0x464c457f
const HEADER_BYTES = 52
const SYMBOL_BYTES = 16
const MAX_NAME_BYTES = 1024
const LITTLE_ENDIAN_32_BIT = 0x0101
const [ET_EXEC, EM_ARM, PT_LOAD, PF_W, SHT_SYMTAB] = [2, 40, 1, 2, 2]
const [SHT_PROGBITS, SHF_COMPRESSED] = [1, 0x800]
const [STT_NOTYPE, STT_OBJECT, STT_FUNC, STB_LOCAL, SHN_UNDEF] = [0, 1, 2, 0, 0]

const utf8 = new TextDecoder()
const damaged = (name = 'The ELF file'): Error => new Error(`${name} is truncated or damaged.`)

/** Part of the file. Reading past its end is an error. */
class Span {
  constructor(readonly bytes: Uint8Array) {}

  part(at: number, count: number): Span {
    if (at + count > this.bytes.length) throw damaged()
    return new Span(this.bytes.subarray(at, at + count))
  }

  table(at: number, count: number, entryBytes: number): Span[] {
    return Array.from({ length: count }, (_, i) => this.part(at + i * entryBytes, entryBytes))
  }

  u16(at: number): number {
    if (at + 2 > this.bytes.length) throw damaged()
    return this.bytes[at] + this.bytes[at + 1] * 2 ** 8
  }

  u32(at: number): number {
    return this.u16(at) + this.u16(at + 2) * 2 ** 16
  }

  text(at: number): string {
    const rest = this.bytes.subarray(at, at + MAX_NAME_BYTES)
    const end = rest.indexOf(0)
    return utf8.decode(end < 0 ? rest : rest.subarray(0, end))
  }
}

export function checkElfSize(bytes: number): void {
  if (bytes > MAX_ELF_BYTES) {
    throw new Error(`The file is over the limit of ${MAX_ELF_BYTES / 2 ** 20} MB.`)
  }
}

export const isElf = (bytes: Uint8Array): boolean =>
  bytes.length >= 4 && new Span(bytes).u32(0) === MAGIC

export const isExecutable = (bytes: Uint8Array): boolean =>
  isElf(bytes) && new Span(bytes).u16(16) === ET_EXEC

/** Refuses anything but a whole ARM executable or object file. */
export function checkArmFile(bytes: Uint8Array, name = 'The ELF file'): void {
  checkElfSize(bytes.length)
  if (!isElf(bytes)) throw new Error('This is not an ELF file.')
  if (bytes.length < HEADER_BYTES) throw damaged(name)
  const file = new Span(bytes)
  if (file.u16(4) !== LITTLE_ENDIAN_32_BIT || file.u16(18) !== EM_ARM) {
    throw new Error(`${name} is not for 32-bit little-endian ARM.`)
  }
  if (file.u32(32) + file.u16(48) * file.u16(46) > bytes.length) throw damaged(name)
}

function readSegments(file: Span): Segment[] {
  return file
    .table(file.u32(28), file.u16(44), file.u16(42))
    .filter((entry) => entry.u32(0) === PT_LOAD && entry.u32(20) > 0)
    .map((entry) => {
      if (entry.u32(16) > entry.u32(20) || entry.u32(8) + entry.u32(20) > 2 ** 32) throw damaged()
      return {
        address: entry.u32(8),
        size: entry.u32(20),
        bytes: file.part(entry.u32(4), entry.u32(16)).bytes,
        writable: (entry.u32(24) & PF_W) !== 0,
      }
    })
}

const sectionTable = (file: Span): Span[] => file.table(file.u32(32), file.u16(48), file.u16(46))

function readSymbols(file: Span): ElfSymbol[] {
  const sections = sectionTable(file)
  const contents = (section?: Span): Span => {
    if (!section) throw damaged()
    return file.part(section.u32(16), section.u32(20))
  }
  const section = sections.find((entry) => entry.u32(4) === SHT_SYMTAB)
  if (!section) throw new Error('The ELF file has no symbols. Use one that is not stripped.')
  const entries = contents(section)
  const names = contents(sections[section.u32(24)])

  const count = Math.floor(entries.bytes.length / SYMBOL_BYTES)
  if (count > MAX_SYMBOLS) throw new Error(`The file is over the limit of ${MAX_SYMBOLS} symbols.`)
  return entries.table(0, count, SYMBOL_BYTES).flatMap((entry) => {
    const name = names.text(entry.u32(0))
    const [type, binding] = [entry.bytes[12] & 15, entry.bytes[12] >> 4]
    const marksCodeOrData = name.startsWith('$')
    if (type > STT_FUNC || name === '' || marksCodeOrData || entry.u16(14) === SHN_UNDEF) return []
    const [isData, isLocal] = [type === STT_OBJECT, binding === STB_LOCAL]
    const isCode = type === STT_FUNC || (type === STT_NOTYPE && !isLocal)
    return { name, value: entry.u32(4), size: entry.u32(8), isCode, isData, isLocal }
  })
}

/** What an object file or an executable defines. A stripped one defines nothing. */
export function definitionsIn(bytes: Uint8Array): ElfSymbol[] {
  const file = new Span(bytes)
  return sectionTable(file).some((entry) => entry.u32(4) === SHT_SYMTAB) ? readSymbols(file) : []
}

export function parseElf(bytes: Uint8Array): Elf {
  checkArmFile(bytes)
  if (!isExecutable(bytes))
    throw new Error('The ELF file is not a linked executable. Link it first.')
  const file = new Span(bytes)
  return { segments: readSegments(file), symbols: readSymbols(file) }
}

/** The sections that describe the program, such as `.comment` and `.debug_line`. */
export function readSections(bytes: Uint8Array): Sections {
  const file = new Span(bytes)
  const sections = sectionTable(file)
  const contents = (section: Span): Span => file.part(section.u32(16), section.u32(20))
  const names = sections.at(file.u16(50))
  if (!names) throw damaged()
  return new Map(
    sections
      .filter((section) => section.u32(4) === SHT_PROGBITS && !(section.u32(8) & SHF_COMPRESSED))
      .map((section) => [contents(names).text(section.u32(0)), contents(section).bytes]),
  )
}
