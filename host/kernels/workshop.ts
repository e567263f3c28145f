/** Runs the compiler's tools in a scratch folder, under limits. Node only. */
import { spawn } from 'node:child_process'
import { mkdirSync, mkdtempSync, realpathSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, relative, resolve } from 'node:path'
import { CompileError, type Diagnostic, parseDiagnostics } from './diagnostics.ts'

export interface Limits {
  seconds: number
  memoryMb: number
  outputMb: number
}

const MAX_MESSAGE_BYTES = 2 ** 16
const NOT_FOUND = 127

/** Some systems cannot limit memory. A block is 512 bytes. */
const scriptFor = ({ seconds, memoryMb, outputMb }: Limits): string =>
  [
    `ulimit -t ${seconds}`,
    `ulimit -f ${outputMb * 2048}`,
    `ulimit -v ${memoryMb * 1024} 2>/dev/null`,
    'exec "$@"',
  ].join('; ')

/** A scratch copy of the caller's folders, and a deadline for all that runs in it. */
export class Workshop {
  readonly root = realpathSync(mkdtempSync(join(tmpdir(), 'hopescope-')))
  readonly mirror = join(this.root, 'sources')
  private readonly folder = join(this.mirror, process.cwd())
  private readonly deadline: number

  constructor(private readonly limits: Limits) {
    this.deadline = Date.now() + 1000 * limits.seconds
  }

  /** The copy's path, such that messages and debugging information name the original. */
  copyOf(path: string): string {
    const fromHere = relative('.', path)
    return fromHere.startsWith('..') ? join(this.mirror, resolve(path)) : `./${fromHere}`
  }

  /** Returns the tool's warnings. */
  async run(tool: string, words: string[]): Promise<Diagnostic[]> {
    mkdirSync(this.folder, { recursive: true })
    const child = spawn('sh', ['-c', scriptFor(this.limits), 'sh', tool, ...words], {
      cwd: this.folder,
      env: { PATH: process.env.PATH, LC_ALL: 'C', TMPDIR: this.root },
      stdio: ['ignore', 'ignore', 'pipe'],
      detached: true, // so that the compiler's own children can be stopped with it
    })
    let output = ''
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      if (output.length < MAX_MESSAGE_BYTES) output += text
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
    if (status === 0) return found
    if (status === NOT_FOUND) throw new Error(`Compiling needs ${tool}, which is not installed.`)
    throw this.passedLimit(output) ?? new CompileError(found, output)
  }

  private passedLimit(output: string): Error | undefined {
    const over = (limit: string) => new Error(`Compiling went over the limit of ${limit}.`)
    if (Date.now() >= this.deadline || /CPU time limit/.test(output)) {
      return over(`${this.limits.seconds} seconds`)
    }
    if (/out of memory|memory exhausted/.test(output))
      return over(`${this.limits.memoryMb} MB of memory`)
    if (/File size limit|File too large/.test(output))
      return over(`${this.limits.outputMb} MB of output`)
  }
}
