/** Where a metered program's segments, buffers and stack lie. */
import { hexAddress } from '#wasm/board/machine.ts'
import type { Segment } from './elf.ts'

export interface Region {
  address: number
  size: number
  writable: boolean
}

/** As in tools/cyclemeter.py. Both are timed as SRAM. */
export const SCRATCH: Region = { address: 0x3000_0000, size: 2 ** 20, writable: true }
export const STACK: Region = { address: 0x3100_0000, size: 2 ** 18, writable: true }
export const RETURN_ADDRESS = 0x3200_0000

const PAGE = 2 ** 12
/** The machine holds one region in each. */
const WINDOW = 2 ** 24
const MAX_MAPPED_BYTES = 64 * 2 ** 20

const windowOf = (address: number): number => Math.floor(address / WINDOW)

/** Whole pages that cover the segments, and the meter's own two regions. */
export function regionsFor(segments: Segment[]): Region[] {
  const regions = new Map<number, Region>()
  for (const { address, size, writable } of segments) {
    const window = windowOf(address)
    const where = `The segment at ${hexAddress(address)}`
    if (window !== windowOf(address + size - 1)) {
      throw new Error(`${where} crosses a 16 MB boundary.`)
    }
    if (window >= windowOf(SCRATCH.address) && window <= windowOf(RETURN_ADDRESS)) {
      throw new Error(`${where} lies where the meter keeps its buffers. Link it elsewhere.`)
    }
    const known = regions.get(window) ?? { address, size, writable }
    const start = Math.floor(Math.min(address, known.address) / PAGE) * PAGE
    const end = Math.ceil(Math.max(address + size, known.address + known.size) / PAGE) * PAGE
    regions.set(window, { address: start, size: end - start, writable: writable || known.writable })
  }
  if ([...regions.values()].reduce((sum, { size }) => sum + size, 0) > MAX_MAPPED_BYTES) {
    throw new Error(
      `The program needs over the limit of ${MAX_MAPPED_BYTES / 2 ** 20} MB of memory.`,
    )
  }
  return [...regions.values(), SCRATCH, STACK]
}
