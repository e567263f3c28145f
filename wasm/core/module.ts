/** An instance of core.wasm: its raw exports, and access to its memory. */
import type { TraceRecorder } from './trace.ts'

export type Pointer = number

/** See exports.c. */
export interface CoreExports {
  memory: WebAssembly.Memory
  _initialize(): void
  messageAt(): Pointer
  coinsAt(): Pointer
  keyAt(): Pointer
  setAt(index: number): Pointer
  setName(set: Pointer): Pointer
  schemeCount(): number
  schemeAt(index: number): Pointer
  schemeName(scheme: Pointer): Pointer
  describe(scheme: Pointer): Pointer
  customAt(): Pointer
  customise(...parameters: number[]): Pointer
  select(scheme: Pointer, set: Pointer, observed: boolean): void
  keygen(coinsBytes: number): number
  encaps(coinsBytes: number, messageBytes: number): number
  decaps(messageBytes: number): number
  fingerprint(): void
  noisePiece(scheme: Pointer, tag: number, index: number): number
  kernelName(set: Pointer, index: number): Pointer
  runKernel(set: Pointer, index: number, times: number): void
}

const utf8 = new TextDecoder()

export class CoreInstance {
  readonly exports: CoreExports
  /** The memory never grows, so one view lasts. */
  readonly memory: Uint8Array
  /** Receives the observer's reports. */
  recorder?: Pick<TraceRecorder, 'values' | 'bytes' | 'layer'>

  private constructor(instance: WebAssembly.Instance) {
    this.exports = instance.exports as unknown as CoreExports
    this.memory = new Uint8Array(this.exports.memory.buffer)
    this.exports._initialize()
  }

  static async create(module: WebAssembly.Module): Promise<CoreInstance> {
    const observer = {
      values: (name: Pointer, at: number, values: Pointer, count: number): void =>
        self.recorder?.values(self.text(name), at, self.int16s(values, count)),
      bytes: (name: Pointer, bytes: Pointer, count: number): void =>
        self.recorder?.bytes(self.text(name), self.memory.subarray(bytes, bytes + count)),
      layer: (index: number, values: Pointer, count: number): void =>
        self.recorder?.layer(index, self.int16s(values, count)),
    }
    const self = new CoreInstance(await WebAssembly.instantiate(module, { observer }))
    return self
  }

  /** The exports of one of the other C files here, for the wrapper beside it. */
  exportsAs<Exports>(): Exports {
    return this.exports as Exports
  }

  text(at: Pointer): string {
    return utf8.decode(this.memory.subarray(at, this.memory.indexOf(0, at)))
  }

  int16s(at: Pointer, count: number): Int16Array {
    return new Int16Array(this.memory.buffer, at, count)
  }

  uint32s(at: Pointer, count: number): Uint32Array {
    return new Uint32Array(this.memory.buffer, at, count)
  }
}

/** The results of `item(0)`, `item(1)`, … up to the first null pointer. */
export function untilNull(item: (index: number) => Pointer): Pointer[] {
  const pointers: Pointer[] = []
  for (let next = item(0); next !== 0; next = item(pointers.length)) pointers.push(next)
  return pointers
}
