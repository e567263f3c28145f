/** The intermediates of one or more operations, under the names that the core gives them. */
export interface Trace {
  /** Noise is signed and in the order drawn. Everything else is in [0, q). */
  readonly polys: Record<string, Int16Array>
  readonly bytes: Record<string, Uint8Array>
  /**
   * Each transform, under the name of its result: the input, then the state after each layer.
   * An inverse transform's last state is still n times too large, and in bit-reversed order.
   */
  readonly layers: Record<string, Int16Array[]>
}

export const emptyTrace = (): Trace => ({ polys: {}, bytes: {}, layers: {} })

/** Collects what the core's observer reports. */
export class TraceRecorder {
  private layers: Int16Array[] = []

  constructor(
    private readonly trace: Trace,
    private readonly n: number,
  ) {}

  values(name: string, at: number, values: Int16Array): void {
    this.trace.polys[name] ??= new Int16Array(this.n)
    this.trace.polys[name].set(values, at)
    if (this.layers.length > 0) {
      this.trace.layers[name] = this.layers
      this.layers = []
    }
  }

  bytes(name: string, bytes: Uint8Array): void {
    this.trace.bytes[name] = bytes.slice()
  }

  layer(index: number, values: Int16Array): void {
    this.layers[index] = values.slice()
  }
}
