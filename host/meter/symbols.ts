import type { ElfSymbol } from './elf.ts'

const MAX_SUGGESTIONS = 4

/** Libraries prefix their names by macro, so the name in a source is often part of the real one. */
export function missingSymbol(name: string, names: readonly string[]): Error {
  const alike = [...new Set(names)]
    .filter((other) => other.toLowerCase().includes(name.toLowerCase()))
    .sort((a, b) => a.length - b.length)
    .slice(0, MAX_SUGGESTIONS)
  const hint = alike.length > 0 ? ` Did you mean ${alike.join(' or ')}?` : ''
  return new Error(`The program has no symbol named "${name}".${hint}`)
}

/** From names to addresses, and back. */
export class Symbols {
  private readonly byName: Map<string, ElfSymbol>
  private readonly functions: { start: number; name: string }[]

  constructor(symbols: ElfSymbol[]) {
    this.byName = new Map(symbols.map((symbol) => [symbol.name, symbol]))
    this.functions = symbols
      .filter(({ isCode }) => isCode)
      .map(({ value, name }) => ({ start: value - (value % 2), name }))
      .sort((a, b) => a.start - b.start || (a.name < b.name ? -1 : 1))
  }

  get names(): string[] {
    return [...this.byName.keys()]
  }

  has(name: string): boolean {
    return this.byName.has(name)
  }

  get(name: string): ElfSymbol {
    const symbol = this.byName.get(name)
    if (!symbol) throw missingSymbol(name, this.names)
    return symbol
  }

  entryOf(name: string): number {
    const symbol = this.get(name)
    if (symbol.isData) throw new Error(`"${name}" is data, not a function.`)
    return symbol.value
  }

  /** The last function that starts at or before the address, or "?". */
  functionAt(address: number): string {
    return this.functionFrom(address)?.name ?? '?'
  }

  startsFunction(address: number): boolean {
    return this.functionFrom(address)?.start === address
  }

  private functionFrom(address: number): { start: number; name: string } | undefined {
    let [low, high] = [0, this.functions.length]
    while (low < high) {
      const middle = (low + high) >> 1
      if (this.functions[middle].start <= address) low = middle + 1
      else high = middle
    }
    return this.functions[low - 1]
  }
}
