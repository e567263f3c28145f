/** What a stream of readings adds up to, in constant memory. */
import { BLOCKS, type Block, type Identity } from '#host/peers/peer.ts'
import type { Reading } from '../../lab/types.ts'

export const WINDOW = 120

export interface Tally {
  readonly board: Identity
  readonly operations: readonly string[]
  /** Readings so far. */
  readonly count: number
  /** The cycles of the last WINDOW readings, oldest first. */
  readonly recent: Readonly<Record<string, readonly number[]>>
  readonly sums: Readonly<Record<string, Readonly<Record<Block, number>>>>
}

const recordOf = <K extends string, V>(keys: readonly K[], value: (key: K) => V): Record<K, V> =>
  Object.fromEntries(keys.map((key) => [key, value(key)])) as Record<K, V>

export function withReading(tally: Tally | null, { board, counts }: Reading): Tally {
  const operations = Object.keys(counts)
  return {
    board,
    operations,
    count: (tally?.count ?? 0) + 1,
    recent: recordOf(operations, (op) =>
      [...(tally?.recent[op] ?? []), counts[op]?.cycles ?? 0].slice(-WINDOW),
    ),
    sums: recordOf(operations, (op) =>
      recordOf(BLOCKS, (block) => (tally?.sums[op][block] ?? 0) + (counts[op]?.blocks[block] ?? 0)),
    ),
  }
}

export const meanOf = (tally: Tally, op: string, blocks: readonly Block[] = BLOCKS): number =>
  blocks.reduce((sum, block) => sum + tally.sums[op][block], 0) / tally.count
