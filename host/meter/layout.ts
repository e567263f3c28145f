/** Where a metered program's segments, buffers and stack lie. */
import type { Segment } from './elf.ts'

export interface Region {
  address: number
  size: number
  writable: boolean
}

export interface Layout {
  /** The program's segments, cut so that each lies in one region. */
  pieces: Segment[]
  /** All of memory, the scratch and the stack included. */
  regions: Region[]
  scratch: Region
  stack: Region
  returnAddress: number
}

export const SCRATCH_BYTES = 2 ** 20
const STACK_BYTES = 2 ** 18
const MAX_MAPPED_BYTES = 64 * 2 ** 20
const PAGE = 2 ** 12
/** The machine holds one region in each. */
const WINDOW = 2 ** 24
/** As in tools/cyclemeter.py, unless the program is there. It is timed as SRAM. */
const FIRST_OWN_WINDOW = 0x30
const LAST_OWN_WINDOW = 0xdf

const windowOf = (address: number): number => Math.floor(address / WINDOW)
/** Memory there is RAM on every Cortex-M, even where it holds only code. */
const isSram = (address: number): boolean => address >>> 29 === 1

function checkSize(parts: { size: number }[]): void {
  if (parts.reduce((sum, { size }) => sum + size, 0) > MAX_MAPPED_BYTES) {
    throw new Error(`The program is over the limit of ${MAX_MAPPED_BYTES / 2 ** 20} MB of memory.`)
  }
}

function cutAtWindows(segment: Segment): Segment[] {
  const { address, size, bytes, writable } = segment
  const room = WINDOW - (address % WINDOW)
  if (size <= room) return [segment]
  const rest = { address: address + room, size: size - room, bytes: bytes.subarray(room), writable }
  return [{ address, size: room, bytes: bytes.subarray(0, room), writable }, ...cutAtWindows(rest)]
}

/** For each window in use, the whole pages that cover its pieces. */
function regionsByWindow(pieces: Segment[]): Map<number, Region> {
  const regions = new Map<number, Region>()
  for (const { address, size, writable } of pieces) {
    const known = regions.get(windowOf(address)) ?? { address, size, writable: isSram(address) }
    const start = Math.floor(Math.min(address, known.address) / PAGE) * PAGE
    const end = Math.ceil(Math.max(address + size, known.address + known.size) / PAGE) * PAGE
    const region = { address: start, size: end - start, writable: writable || known.writable }
    regions.set(windowOf(address), region)
  }
  return regions
}

function unusedAddresses(used: Map<number, Region>, count: number): number[] {
  const addresses: number[] = []
  for (let window = FIRST_OWN_WINDOW; window <= LAST_OWN_WINDOW; window++) {
    if (!used.has(window) && addresses.push(window * WINDOW) === count) return addresses
  }
  throw new Error("The program's segments leave no room for a stack.")
}

export function layoutFor(segments: Segment[]): Layout {
  checkSize(segments)
  const pieces = segments.flatMap(cutAtWindows)
  const used = regionsByWindow(pieces)
  checkSize([...used.values()])
  const [scratchAddress, stackAddress, returnAddress] = unusedAddresses(used, 3)
  const scratch = { address: scratchAddress, size: SCRATCH_BYTES, writable: true }
  const stack = { address: stackAddress, size: STACK_BYTES, writable: true }
  return { pieces, regions: [...used.values(), scratch, stack], scratch, stack, returnAddress }
}
