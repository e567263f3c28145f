/** The one place that compiles and links other people's kernels: flags, layout and limits. Node only. */
import { spawn } from 'node:child_process'
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, extname, join, relative, resolve } from 'node:path'
import { checkArmFile, isElf, isExecutable } from '../meter/elf.ts'
import type { Cpu } from '../meter/program.ts'
import { CompileError, type Diagnostic, parseDiagnostics } from './diagnostics.ts'
import { readInput, stageSources } from './sources.ts'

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
}

export interface Build {
  elf: Uint8Array
  /** Null for a file that was linked already. */
  flags: string[] | null
  /** Warnings. Errors are thrown, as a CompileError. */
  diagnostics: Diagnostic[]
}

export const LIMITS = {
  files: 64,
  seconds: 20,
  memoryMb: 1024,
  outputMb: 32,
  messageBytes: 2 ** 16,
}

const COMPILER = 'arm-none-eabi-gcc'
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
const NOT_FOUND = 127

/** Some systems cannot limit memory. A block is 512 bytes. */
const UNDER_LIMITS = [
  `ulimit -t ${LIMITS.seconds}`,
  `ulimit -f ${LIMITS.outputMb * 2048}`,
  `ulimit -v ${LIMITS.memoryMb * 1024} 2>/dev/null`,
  'exec "$@"',
].join('; ')

/** A scratch copy of the caller's folders, and a deadline for all that runs in it. */
class Workshop {
  readonly root = realpathSync(mkdtempSync(join(tmpdir(), 'hopescope-')))
  readonly mirror = join(this.root, 'sources')
  readonly diagnostics: Diagnostic[] = []
  private readonly folder = join(this.mirror, process.cwd())
  private readonly deadline = Date.now() + 1000 * LIMITS.seconds

  /** The copy's path, such that messages and debugging information name the original. */
  copyOf(path: string): string {
    const fromHere = relative('.', path)
    return fromHere.startsWith('..') ? join(this.mirror, resolve(path)) : `./${fromHere}`
  }

  async run(words: string[]): Promise<void> {
    mkdirSync(this.folder, { recursive: true })
    const child = spawn('sh', ['-c', UNDER_LIMITS, 'sh', COMPILER, ...words], {
      cwd: this.folder,
      env: { PATH: process.env.PATH, LC_ALL: 'C', TMPDIR: this.root },
      stdio: ['ignore', 'ignore', 'pipe'],
      detached: true, // so that the compiler's own children can be stopped with it
    })
    let output = ''
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      if (output.length < LIMITS.messageBytes) output += text
    })
    const stop = (): unknown => child.pid && process.kill(-child.pid, 'SIGKILL')
    const timer = setTimeout(stop, this.deadline - Date.now())
    const status = await new Promise((done, fail) => {
      child
        .on('exit', () => clearTimeout(timer))
        .on('close', done)
        .on('error', fail)
    })

    const found = parseDiagnostics(
      output.replaceAll(`${this.folder}/`, '').replaceAll(this.mirror, ''),
    )
    this.diagnostics.push(...found)
    if (status === 0) return
    if (status === NOT_FOUND)
      throw new Error(`Compiling needs ${COMPILER}, which is not installed.`)
    throw this.passedLimit(output) ?? new CompileError(this.diagnostics, output)
  }

  private passedLimit(output: string): Error | undefined {
    const over = (limit: string) => new Error(`Compiling went over the limit of ${limit}.`)
    if (Date.now() >= this.deadline || /CPU time limit/.test(output)) {
      return over(`${LIMITS.seconds} seconds`)
    }
    if (/out of memory|memory exhausted/.test(output))
      return over(`${LIMITS.memoryMb} MB of memory`)
    if (/File size limit|File too large/.test(output))
      return over(`${LIMITS.outputMb} MB of output`)
  }
}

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

/** Makes one executable of ELF, object, C, assembly and include files. */
export async function build(paths: readonly string[], options: BuildOptions): Promise<Build> {
  const { cpu, optimise = '2', include = [], keep = [] } = options
  const { files, binaries, sources } = sorted(paths)
  const linked = binaries.find(({ bytes }) => isExecutable(bytes))
  if (linked && files.length > 1)
    throw new Error(`${linked.path} is linked already: give it alone.`)
  if (linked) return { elf: linked.bytes, flags: null, diagnostics: [] }

  const flags = [...CPU_FLAGS[cpu], `-O${optimise}`, ...(options.flags ?? [])]
  const shop = new Workshop()
  try {
    const folders = [...new Set([...files.map(({ path }) => dirname(path)), ...include])]
    const copies = stageSources(
      sources.map(({ path }) => path),
      folders,
      shop.mirror,
    )
    const searched = [
      ...folders.map((one) => shop.copyOf(one)),
      ...folders.map((one) => resolve(one)),
    ]
    const common = [...COMPILE_FLAGS, ...flags, `-fdebug-prefix-map=${shop.mirror}=`]
    const objects = sources.map((_, index) => join(shop.root, `${index}.o`))
    for (const [index, { path }] of sources.entries()) {
      const source = ['-x', languageOf(path, copies[index]), shop.copyOf(path)]
      await shop.run([
        ...common,
        ...searched.map((one) => `-I${one}`),
        '-c',
        ...source,
        '-o',
        objects[index],
      ])
    }

    const [script, elf] = [join(shop.root, 'kernel.ld'), join(shop.root, 'kernel.elf')]
    writeFileSync(script, LINKER_SCRIPT)
    const pruning = keep.flatMap((symbol) => ['-Wl,--gc-sections', '-u', symbol])
    const inputs = [...objects, ...binaries.map(({ path }) => resolve(path))]
    await shop.run([...flags, ...LINK_FLAGS, ...pruning, '-T', script, ...inputs, '-o', elf])
    return {
      elf: readFileSync(elf),
      flags: sources.length > 0 ? flags : null,
      diagnostics: shop.diagnostics,
    }
  } finally {
    rmSync(shop.root, { recursive: true })
  }
}
