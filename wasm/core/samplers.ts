/** The core's catalogue of samplers. See samplers.c. */
import type { Core } from './core.ts'
import type { Pointer } from './module.ts'
import { SEED_BYTES } from './scheme.ts'

interface Exports {
  samplesAt(): Pointer
  samplerSeedAt(): Pointer
  samplerNameAt(): Pointer
  samplerBitsUsed(): number
  drawSamples(set: Pointer, parameter: number, observed: boolean): number
}

export interface Order {
  /** Its name in core/set/samplers.c. */
  readonly entry: string
  readonly parameter: number
  readonly variant: string
  readonly seed: Uint8Array
}

/** About a polynomial's worth of samples, in the order drawn. */
export interface Batch {
  readonly samples: Int16Array
  readonly bits: number
}

/** Hears what a sampler of the portable set shows of its work. The bytes last for the call alone. */
export type Watcher = (name: string, bytes: Uint8Array) => void

const NAME_BYTES = 64
const encoder = new TextEncoder()
const ignore = (): void => {}

/** Null if the catalogue lacks the sampler. */
export function drawBatch(core: Core, order: Order, watcher?: Watcher): Batch | null {
  const { wasm } = core
  const exports = wasm.exportsAs<Exports>()
  const [nameAt, seedAt] = [exports.samplerNameAt(), exports.samplerSeedAt()]
  encoder.encodeInto(`${order.entry}\0`, wasm.memory.subarray(nameAt, nameAt + NAME_BYTES - 1))
  wasm.memory.subarray(seedAt, seedAt + SEED_BYTES).set(order.seed)
  wasm.recorder = watcher && { bytes: watcher, values: ignore, layer: ignore }
  const count = exports.drawSamples(core.setPointer(order.variant), order.parameter, !!watcher)
  if (count === 0) return null
  const samples = wasm.int16s(exports.samplesAt(), count).slice()
  return { samples, bits: exports.samplerBitsUsed() }
}
