/** Where the cycles of one call went. */
import type { Symbols } from './symbols.ts'

export interface Cost {
  cycles: number
  instructions: number
  /** The part of `cycles` that is gaps and extras. */
  stalls: number
}

export interface SymbolCost extends Cost {
  symbol: string
}

/** Most callers want only the total, so nothing is added up until it is asked for. */
export class Tally {
  private readonly entries: (Cost & { address: number })[] = []

  add(address: number, instructions: number, cycles: number, stalls: number): void {
    this.entries.push({ address, cycles, instructions, stalls })
  }

  byAddress(): Map<number, Cost> {
    return this.sums((address) => address)
  }

  /** Dearest first. */
  byFunction(symbols: Symbols): SymbolCost[] {
    return [...this.sums((address) => symbols.functionAt(address))]
      .map(([symbol, cost]) => ({ symbol, ...cost }))
      .sort((a, b) => b.cycles - a.cycles)
  }

  private sums<Key>(keyOf: (address: number) => Key): Map<Key, Cost> {
    const sums = new Map<Key, Cost>()
    for (const { address, cycles, instructions, stalls } of this.entries) {
      const key = keyOf(address)
      const sum = sums.get(key) ?? { cycles: 0, instructions: 0, stalls: 0 }
      sum.cycles += cycles
      sum.instructions += instructions
      sum.stalls += stalls
      sums.set(key, sum)
    }
    return sums
  }
}
