/** The constant-time check: follows secrets through one run, to wherever they could steer time. */
import { hexAddress } from '#wasm/board/machine.ts'
import type { Call, Program, Span } from './program.ts'

/** In the order of `leak_kind` in wasm/board/cpu/secrets.h. */
const LEAK_KINDS = ['branch', 'it-block', 'address', 'division'] as const
export type LeakKind = (typeof LEAK_KINDS)[number]

export interface Leak {
  kind: LeakKind
  /** Of the instruction. */
  address: number
  symbol: string
  times: number
}

/** Bytes that are public by design, from the moment that a function is called with them. */
export interface Disclosure {
  symbol: string
  /** Which of its first four arguments points to them. */
  argument: 0 | 1 | 2 | 3
  count: number
}

export interface Secrets {
  memory?: readonly Span[]
  /** Positions of arguments whose own value is secret. */
  arguments?: readonly number[]
  disclosures?: readonly Disclosure[]
  /** In cycles. */
  limit?: number
}

/** Calls a function with everything public but the given secrets. Leaks come in order of time. */
export function findLeaks(
  program: Program,
  target: string | number,
  args: readonly number[],
  secrets: Secrets,
): Call & { leaks: Leak[] } {
  const { memory = [], disclosures = [], limit } = secrets
  const disclosing = disclosures.map((one) => ({ ...one, entry: program.address(one.symbol) }))
  const leaks = new Map<number, Leak>()

  const branched = (to: number): void => {
    for (const { entry, argument, count } of disclosing) {
      if (entry >>> 1 === to >>> 1)
        program.disclose({ address: program.registers[argument], count })
    }
  }
  const leaked = (kind: number, address: number): void => {
    const key = address * LEAK_KINDS.length + kind
    const symbol = program.symbols.functionAt(address)
    const leak = leaks.get(key) ?? { kind: LEAK_KINDS[kind], address, symbol, times: 0 }
    leak.times++
    leaks.set(key, leak)
  }

  const secretArguments = secrets.arguments ?? []
  const watcher = { secretMemory: memory, secretArguments, branched, leaked }
  const call = program.call(target, args, { limit, watcher })
  return Object.assign(call, { leaks: [...leaks.values()] })
}

export const LEAK_NAMES: Record<LeakKind, string> = {
  branch: 'A branch',
  'it-block': 'An IT block',
  address: 'An address',
  division: 'A division',
}

export const describeLeak = ({ kind, address, symbol }: Leak): string =>
  `${LEAK_NAMES[kind]} depends on a secret at ${hexAddress(address)} in ${symbol}`
