import type { ElfSymbol } from './elf.ts'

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
    if (!symbol) throw new Error(`The program has no symbol named "${name}".`)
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
