/** The one place that compiles and links other people's kernels: flags, layout and limits. Node only. */
import { readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, extname, join, resolve } from 'node:path'
import { checkArmFile, definitionsIn, isElf, isExecutable } from '../meter/elf.ts'
import type { Cpu } from '../meter/program.ts'
import { CompileError, type Diagnostic } from './diagnostics.ts'
import { readInput, stageSources } from './sources.ts'
import { type Limits, Workshop } from './workshop.ts'

export const OPTIMISATIONS = ['0', '1', '2', '3', 's', 'g'] as const

export interface BuildOptions {
  cpu: Cpu
  /** What follows -O; 2 by default. */
  optimise?: (typeof OPTIMISATIONS)[number]
  /** Folders to search for includes, after the sources' own. */
  include?: readonly string[]
  /** More flags for the compiler. */
  flags?: readonly string[]
  /** Symbols to keep. If there are any, code that they do not reach need not link. */
  keep?: readonly string[]
  /** In place of LIMITS. */
  limits?: Partial<Limits>
}

export interface Build {
  elf: Uint8Array
  /** Null for a file that was linked already. */
  flags: string[] | null
  /** Warnings. Errors are thrown, as a CompileError. */
  diagnostics: Diagnostic[]
  /** All that the files defined before linking, kept or not. */
  names: string[]
}

export const LIMITS = {
  files: 64,
  seconds: 20,
  memoryMb: 1024,
  outputMb: 32,
}

const COMPILER = 'arm-none-eabi-gcc'
const OBJCOPY = 'arm-none-eabi-objcopy'
const CPU_FLAGS: Record<Cpu, string[]> = {
  m0: ['-mcpu=cortex-m0', '-mthumb'],
  m4: ['-mcpu=cortex-m4', '-mthumb', '-mfpu=fpv4-sp-d16', '-mfloat-abi=hard'],
}
const COMPILE_FLAGS = ['-g', '-Wall', '-Wa,-mthumb', '-ffunction-sections', '-fdata-sections']
/** No kernel takes floats, so objects built for either float ABI may mix. */
const LINK_FLAGS = ['-nostartfiles', '--specs=nosys.specs', '-Wl,--no-warn-mismatch,--entry=0']
/** An STM32's addresses, which the timing model tells apart. */
const LINKER_SCRIPT = `SECTIONS {
  .text 0x08000000 : { *(.text .text.*) }
  .rodata : { *(.rodata .rodata.*) }
  .ARM.exidx : { *(.ARM.exidx*) }
  .data 0x20000000 : { *(.data .data.*) }
  .bss : { *(.bss .bss.* COMMON) end = .; }
}
`
const LANGUAGES: Record<string, string> = {
  '.c': 'c',
  '.C': 'c',
  '.s': 'assembler',
  '.asm': 'assembler',
  '.S': 'assembler-with-cpp',
  '.sx': 'assembler-with-cpp',
}
const INCLUDES = ['.h', '.i', '.inc', '.mac']
const USES_PREPROCESSOR = /^[ \t]*#[ \t]*(include[ \t]*["<]|define[ \t]+\w)/m

function languageOf(path: string, text: string): string {
  const language = LANGUAGES[extname(path)]
  const needsIt = language === 'assembler' && USES_PREPROCESSOR.test(text)
  return needsIt ? LANGUAGES['.S'] : language
}

/** Sorts the files into those to compile and those to link, and refuses any other. */
function sorted(paths: readonly string[]) {
  if (paths.length > LIMITS.files) throw new Error(`There are over ${LIMITS.files} files.`)
  const distinct = new Map(paths.map((path) => [resolve(path), path]))
  const files = [...distinct.values()].map((path) => ({ path, bytes: readInput(path) }))
  const binaries = files.filter(({ path, bytes }) => isElf(bytes) || extname(path) === '.a')
  const sources = files.filter(
    (file) => !binaries.includes(file) && extname(file.path) in LANGUAGES,
  )
  for (const file of files) {
    if (isElf(file.bytes)) checkArmFile(file.bytes, file.path)
    if (![...binaries, ...sources].includes(file) && !INCLUDES.includes(extname(file.path))) {
      throw new Error(`${file.path} is not an ELF, object, C or assembly file.`)
    }
  }
  if (binaries.length + sources.length === 0) throw new Error('There are only include files.')
  return { files, binaries, sources }
}

interface Unit {
  object: string
  /** For C: compiles it again, with more text at its end. */
  recompile?: (ending: string) => Promise<unknown>
}

/** An optimiser may inline, specialise or drop what is static, unless its address is taken. */
const addressOf = (name: string): string =>
  `__attribute__((used)) static __typeof__(&${name}) const hopescope_${name} = &${name};\n`

/** Where no file exports a name, the first that has it as a static or a local label is made to. */
async function exportLocals(shop: Workshop, units: Unit[], names: readonly string[]) {
  const find = ({ object }: Unit, name: string) =>
    definitionsIn(readFileSync(object)).find((symbol) => symbol.name === name)
  const endings = new Map<Unit, string>()
  const exports: { name: string; object: string }[] = []
  for (const name of new Set(names)) {
    if (units.some((unit) => find(unit, name)?.isLocal === false)) continue
    for (const unit of units) {
      const ending = (endings.get(unit) ?? '') + addressOf(name)
      try {
        await unit.recompile?.(ending)
        endings.set(unit, ending)
      } catch (error) {
        if (!(error instanceof CompileError)) throw error // this file does not declare it
      }
      if (!find(unit, name)) continue
      exports.push({ name, object: unit.object })
      break
    }
  }
  for (const { name, object } of exports) {
    await shop.run(OBJCOPY, [`--globalize-symbol=${name}`, object])
  }
}

/** Makes one executable of ELF, object, C, assembly and include files. */
export async function build(paths: readonly string[], options: BuildOptions): Promise<Build> {
  const { cpu, optimise = '2', include = [], keep = [] } = options
  const { files, binaries, sources } = sorted(paths)
  const linked = binaries.find(({ bytes }) => isExecutable(bytes))
  if (linked && files.length > 1)
    throw new Error(`${linked.path} is linked already: give it alone.`)
  if (linked) return { elf: linked.bytes, flags: null, diagnostics: [], names: [] }

  const flags = [...CPU_FLAGS[cpu], `-O${optimise}`, ...(options.flags ?? [])]
  const shop = new Workshop({ ...LIMITS, ...options.limits })
  try {
    const folders = [...new Set([...files.map(({ path }) => dirname(path)), ...include])]
    const texts = stageSources(
      sources.map(({ path }) => path),
      folders,
      shop.mirror,
    )
    const common = [
      ...COMPILE_FLAGS,
      ...flags,
      `-fdebug-prefix-map=${shop.mirror}=`,
      ...folders.map((one) => `-I${shop.copyOf(one)}`),
      ...folders.map((one) => `-I${resolve(one)}`),
    ]
    const units: Unit[] = []
    const diagnostics: Diagnostic[] = []
    const nextObject = (): string => join(shop.root, `${units.length}.o`)
    for (const [index, { path }] of sources.entries()) {
      const [language, object] = [languageOf(path, texts[index]), nextObject()]
      const fresh = join(shop.root, 'fresh.o') // a failure deletes its output
      const compile = async (ending: string): Promise<Diagnostic[]> => {
        writeFileSync(join(shop.mirror, resolve(path)), texts[index] + ending)
        const words = [...common, '-c', '-x', language, shop.copyOf(path), '-o', fresh]
        const warnings = await shop.run(COMPILER, words)
        renameSync(fresh, object)
        return warnings
      }
      diagnostics.push(...(await compile('')))
      units.push({ object, recompile: language === 'c' ? compile : undefined })
    }
    for (const { bytes } of binaries.filter(({ bytes }) => isElf(bytes))) {
      writeFileSync(nextObject(), bytes)
      units.push({ object: nextObject() })
    }
    await exportLocals(shop, units, keep)

    const [script, elf] = [join(shop.root, 'kernel.ld'), join(shop.root, 'kernel.elf')]
    writeFileSync(script, LINKER_SCRIPT)
    const pruning = keep.flatMap((symbol) => ['-Wl,--gc-sections', '-u', symbol])
    const objects = units.map(({ object }) => object)
    const archives = binaries.filter(({ bytes }) => !isElf(bytes)).map(({ path }) => resolve(path))
    const words = [...flags, ...LINK_FLAGS, ...pruning, '-T', script, ...objects, ...archives]
    diagnostics.push(...(await shop.run(COMPILER, [...words, '-o', elf])))
    return {
      elf: readFileSync(elf),
      flags: sources.length > 0 ? flags : null,
      diagnostics,
      names: objects
        .flatMap((object) => definitionsIn(readFileSync(object)))
        .map(({ name }) => name),
    }
  } finally {
    rmSync(shop.root, { recursive: true })
  }
}
