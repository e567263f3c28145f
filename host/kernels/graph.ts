/** Every value of one run that depends on the coefficients, and what it was made from. */

/** As `flow_form` in wasm/board/cpu/lanes.h, and then the coefficients themselves. */
export const FORM = {
  load: 0,
  signedLoad: 1,
  store: 2,
  copy: 3,
  sum: 4,
  laneSum: 5,
  product: 6,
  other: 7,
  input: 8,
} as const
/** No node: a value that depends on no coefficient. */
export const NONE = 0
export const MAX_SOURCES = 8

/**
 * A node is one half of a register or of a word in memory. Nodes are numbered in order of time,
 * from the coefficients, which are 1 to n. The inputs that a node depends on are its cone: the
 * indices that equal `base` outside the bits of `mask`.
 */
export class Graph {
  count = 1
  readonly step: Uint32Array
  readonly form: Uint8Array
  readonly register: Uint8Array
  /** 1 for the upper half. */
  readonly lane: Uint8Array
  readonly base: Uint16Array
  readonly mask: Uint16Array
  /** 1 if an output depends on it. Many halves of products are never used. */
  readonly live: Uint8Array
  /** 1 if it is live and its sources have different cones. */
  readonly joins: Uint8Array
  /** For a load or a store of a coefficient, its index plus 1. */
  readonly slot: Uint16Array
  /** 1 for a store to the coefficients' buffer or to a scratch array, as opposed to a spill. */
  readonly inArray: Uint8Array
  /** A node's sources run from its entry here up to the next node's. */
  readonly firstSource: Uint32Array
  sources: Uint32Array
  /** In a sum; 0 for a source that only carries into it. */
  weights: Int8Array
  /** The last node stored to each coefficient of the result. */
  readonly outputs: Uint32Array

  private sourceCount = 0

  constructor(
    readonly n: number,
    capacity: number,
  ) {
    this.step = new Uint32Array(capacity)
    this.form = new Uint8Array(capacity)
    this.register = new Uint8Array(capacity)
    this.lane = new Uint8Array(capacity)
    this.base = new Uint16Array(capacity)
    this.mask = new Uint16Array(capacity)
    this.live = new Uint8Array(capacity)
    this.joins = new Uint8Array(capacity)
    this.slot = new Uint16Array(capacity)
    this.inArray = new Uint8Array(capacity)
    this.firstSource = new Uint32Array(capacity + 1)
    this.sources = new Uint32Array(capacity)
    this.weights = new Int8Array(capacity)
    this.outputs = new Uint32Array(n)
    for (; this.count <= n; this.count++) {
      this.form[this.count] = FORM.input
      this.base[this.count] = this.count - 1
    }
  }

  /** The layers that lie behind a node: log₂ of the size of its cone. */
  level(node: number): number {
    let level = 0
    for (let bits = this.mask[node]; bits !== 0; bits &= bits - 1) level++
    return level
  }

  covers(node: number, index: number): boolean {
    return (index & ~this.mask[node]) === this.base[node]
  }

  overlap(a: number, b: number): boolean {
    return ((this.base[a] ^ this.base[b]) & ~(this.mask[a] | this.mask[b])) === 0
  }

  forEachInput(node: number, visit: (index: number) => void): void {
    const mask = this.mask[node]
    for (let bits = mask; ; bits = (bits - 1) & mask) {
      visit(this.base[node] | bits)
      if (bits === 0) return
    }
  }

  sourcesOf(node: number): Uint32Array {
    return this.sources.subarray(this.firstSource[node], this.firstSource[node + 1])
  }

  /** The other half of its register holds another coefficient. */
  isPacked(node: number): boolean {
    const beside = this.lane[node] ? node - 1 : node + 1
    const areOneWord =
      this.step[beside] === this.step[node] && this.register[beside] === this.register[node]
    return this.form[node] === FORM.laneSum || (areOneWord && !this.overlap(node, beside))
  }

  /** It holds just what its one source does. */
  isCopy(node: number): boolean {
    return this.form[node] <= FORM.copy
  }

  /** Gives the next node a source. */
  draw(source: number, weight: number): void {
    if (source === NONE) return
    this.sources[this.sourceCount] = source
    this.weights[this.sourceCount++] = weight
  }

  /** Makes the next node, if it has drawn on any. */
  add(step: number, form: number, register: number, lane: number): number {
    const node = this.count
    const first = this.firstSource[node]
    if (this.sourceCount === first) return NONE
    const [base, firstMask] = [this.base[this.sources[first]], this.mask[this.sources[first]]]
    let mask = firstMask
    for (let at = first + 1; at < this.sourceCount; at++) {
      const source = this.sources[at]
      if (this.base[source] !== base || this.mask[source] !== firstMask) this.joins[node] = 1
      mask |= this.mask[source] | (this.base[source] ^ base)
    }
    this.step[node] = step
    this.form[node] = form
    this.register[node] = register
    this.lane[node] = lane
    this.base[node] = base & ~mask
    this.mask[node] = mask
    this.firstSource[node + 1] = this.sourceCount
    if (this.sourceCount + 2 * MAX_SOURCES > this.sources.length) this.widen()
    return this.count++
  }

  /** Call once the outputs are known. */
  markLive(): void {
    const { live, joins, firstSource, sources } = this
    for (const node of this.outputs) live[node] = 1
    for (let node = this.count - 1; node > 0; node--) {
      joins[node] &= live[node]
      if (!live[node]) continue
      for (let at = firstSource[node]; at < firstSource[node + 1]; at++) live[sources[at]] = 1
    }
  }

  private widen(): void {
    const [sources, weights] = [this.sources, this.weights]
    this.sources = new Uint32Array(2 * sources.length)
    this.weights = new Int8Array(2 * weights.length)
    this.sources.set(sources)
    this.weights.set(weights)
  }
}
