/** Which bytes of RAM are in use, and when. A byte is live from its store until its last load. */
import type { Span } from '../meter/program.ts'
import type { Trace } from '../meter/trace.ts'

export const RAM_AREAS = ['stack', 'message', 'secret'] as const
export type RamArea = (typeof RAM_AREAS)[number]

/** An operation is cut into this many equal times. */
export const MOMENTS = 200
export const CELL_BYTES = 32

export interface AreaUse {
  /** Of the area; for the stack, its greatest depth. */
  readonly bytes: number
  /** At the start of each moment. */
  readonly liveBytes: Uint16Array
  /** For each cell, the moments at which any of it is live. The stack's count from its top. */
  readonly cells: readonly Uint8Array[]
}

export interface RamUse {
  readonly cycles: number
  readonly areas: Readonly<Record<RamArea, AreaUse>>
  /** The deepest within each moment, in bytes. */
  readonly stackDepths: Uint16Array
  /** The most bytes live at once, at any instruction. */
  readonly peakLiveBytes: number
  /** The bytes of the secret that it loads before it stores them. */
  readonly secretInputs: readonly Span[]
}

class Liveness implements AreaUse {
  readonly liveBytes = new Uint16Array(MOMENTS)
  readonly cells: Uint8Array[]
  readonly isLive: Uint8Array
  count = 0

  /** `offsetOf` gives an address's place in the area. */
  constructor(
    readonly bytes: number,
    private readonly offsetOf: (address: number) => number,
  ) {
    this.isLive = new Uint8Array(bytes)
    this.cells = Array.from(
      { length: Math.ceil(bytes / CELL_BYTES) },
      () => new Uint8Array(MOMENTS),
    )
  }

  mark(address: number, count: number, isLive: number): void {
    for (let byte = address; byte < address + count; byte++) {
      const at = this.offsetOf(byte)
      if (at < 0 || at >= this.bytes) return
      this.count += isLive - this.isLive[at]
      this.isLive[at] = isLive
    }
  }

  record(moment: number): void {
    this.liveBytes[moment] = this.count
    for (let at = 0; at < this.bytes; at++) {
      this.cells[Math.floor(at / CELL_BYTES)][moment] |= this.isLive[at]
    }
  }
}

function stackDepthsOf({ steps, stackPointer }: Trace): Uint16Array {
  const depths = new Uint16Array(MOMENTS)
  const cycles = steps.start[steps.count]
  for (let step = 0; step < steps.count; step++) {
    const moment = Math.min(MOMENTS - 1, Math.floor((steps.start[step] * MOMENTS) / cycles))
    depths[moment] = Math.max(depths[moment], stackPointer - steps.stackPointer[step])
  }
  return depths
}

/** Works backwards from `results`, the bytes that the caller goes on to use. */
export function ramUse(
  trace: Trace,
  buffers: Readonly<Record<Exclude<RamArea, 'stack'>, Span>>,
  results: readonly Span[],
): RamUse {
  const { steps, accesses, stackPointer } = trace
  const cycles = steps.start[steps.count]
  const stackDepths = stackDepthsOf(trace)
  const stack = new Liveness(Math.max(...stackDepths), (address) => stackPointer - 1 - address)
  const [message, secret] = [buffers.message, buffers.secret].map(
    ({ address: start, count }) => new Liveness(count, (address) => address - start),
  )
  const all = [stack, message, secret]

  let peakLiveBytes = 0
  function mark(address: number, count: number, isLive: number): void {
    for (const area of all) area.mark(address, count, isLive)
    peakLiveBytes = Math.max(peakLiveBytes, stack.count + message.count + secret.count)
  }
  for (const { address, count } of results) mark(address, count, 1)
  let access = accesses.count - 1
  for (let moment = MOMENTS - 1; moment >= 0; moment--) {
    const from = (moment * cycles) / MOMENTS
    for (; access >= 0 && steps.start[accesses.step[access]] >= from; access--) {
      mark(accesses.address[access], accesses.bytes[access], 1 - accesses.stores[access])
    }
    for (const area of all) area.record(moment)
  }

  const plain = ({ bytes, liveBytes, cells }: AreaUse): AreaUse => ({ bytes, liveBytes, cells })
  const areas = { stack: plain(stack), message: plain(message), secret: plain(secret) }
  const secretInputs = [...secret.isLive].flatMap((isLive, at) =>
    isLive ? [{ address: buffers.secret.address + at, count: 1 }] : [],
  )
  return { cycles, areas, stackDepths, peakLiveBytes, secretInputs }
}
