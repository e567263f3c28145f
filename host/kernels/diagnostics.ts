/** What the compiler, the assembler and the linker had to say. */

export interface Diagnostic {
  /** Null if it has no place, as with some of the linker's. */
  file: string | null
  line: number | null
  column: number | null
  severity: 'error' | 'warning'
  message: string
}

const MAX_DIAGNOSTICS = 100
const LINKER = /^\S*\b(?:ld|collect2): /
const COMPILED = /^(.+?):(\d+):(?:(\d+):)? (?:fatal )?(error|warning): (.*)/i
const LINKED = /^(?:(.+?):(\d+)|.+?): ((?:undefined reference|multiple definition) [^;]*)/
const UNPLACED = /\b(?:fatal )?error: (?!ld returned)(.*)/i

function parseLine(text: string): Diagnostic | undefined {
  const placed = (file?: string, line?: string, column?: string) => ({
    file: file?.replace(/^(\.\/)+/, '') ?? null,
    line: line ? Number(line) : null,
    column: column ? Number(column) : null,
  })
  const compiled = COMPILED.exec(text)
  if (compiled) {
    const [, file, line, column, severity, message] = compiled
    return {
      ...placed(file, line, column),
      severity: /^e/i.test(severity) ? 'error' : 'warning',
      message,
    }
  }
  const linked = LINKED.exec(text.replace(LINKER, ''))
  if (linked) return { ...placed(linked[1], linked[2]), severity: 'error', message: linked[3] }
  const unplaced = /^\s/.test(text) ? null : UNPLACED.exec(text)
  if (unplaced) return { ...placed(), severity: 'error', message: unplaced[1] }
}

export const parseDiagnostics = (output: string): Diagnostic[] =>
  [...new Set(output.split('\n'))]
    .flatMap((line) => parseLine(line) ?? [])
    .slice(0, MAX_DIAGNOSTICS)

export const describeDiagnostic = ({ file, line, column, message }: Diagnostic): string =>
  file ? `${[file, line, column].filter((part) => part !== null).join(':')}: ${message}` : message

export class CompileError extends Error {
  override name = 'CompileError'
  /** There is at least one error among them. */
  readonly diagnostics: Diagnostic[]

  /** `output` is the tool's own, for a failure that it gave in no known form. */
  constructor(diagnostics: Diagnostic[], output: string) {
    const errors = diagnostics.filter(({ severity }) => severity === 'error')
    const message = output.split('\n')[0].replace(LINKER, '') || 'The compiler failed.'
    const first = errors[0] ?? { file: null, line: null, column: null, severity: 'error', message }
    const [, second, ...rest] = new Set(errors.map(describeDiagnostic))
    const more = rest.length > 0 ? ` (and ${rest.length} more)` : ''
    super(describeDiagnostic(first) + (second ? `\n${second}${more}` : ''))
    this.diagnostics = errors.length > 0 ? diagnostics : [first, ...diagnostics]
  }
}
