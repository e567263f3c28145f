/** Draws from one sampler on any peer, batch by batch, and counts what comes. */
import { type Batch, drawBatch, type Order } from '#wasm/core/samplers.ts'
import { SEED_BYTES } from '#wasm/core/scheme.ts'
import { BoardPeer } from '../peers/board-peer.ts'
import { checkAbilities, type Outcome, type Peer } from '../peers/peer.ts'
import type { WasmPeer } from '../peers/wasm-peer.ts'
import { type Autocorrelation, autocorrelation } from '../statistics/autocorrelation.ts'
import type { Sampler } from './catalogue.ts'
import type { Distribution } from './distributions.ts'

/** Random bits come from a seed's stream, or from the board's hardware generator. */
export const SOURCES = ['seed', 'rng'] as const
export type Source = (typeof SOURCES)[number]

export const MOST_SAMPLES = 1e9

/** The first batches are kept in order, for the autocorrelation. */
const KEPT_BATCHES = 16
const LAGS_A_SAMPLE = 13 / 16

export interface Plan {
  readonly sampler: Sampler
  readonly variant: string
  readonly source: Source
  readonly seed: Uint8Array
}

export interface Cost {
  readonly bits: number
  /** Null if the peer has no counter. */
  readonly cycles: number | null
}

/** Which code a cost belongs to. */
export function codeInWords({ sampler, variant, source }: Omit<Plan, 'seed'>): string {
  if (source === 'rng') return 'C, on the hardware generator'
  return sampler.isKernel
    ? `the ${variant} set's own kernel`
    : `C, on the ${variant} set's ${sampler.stream}`
}

function checkPlan(peer: Peer, { sampler, variant, source, seed }: Plan): void {
  const { name, board } = peer.identity
  checkAbilities(peer, variant, false)
  if (seed.length !== SEED_BYTES) {
    throw new Error(`A sampler takes ${SEED_BYTES} bytes of coins, not ${seed.length}.`)
  }
  if (source === 'rng' && !board?.hasRng) {
    throw new Error(`${name} has no hardware random generator. Draw from a seed, or use an F4.`)
  }
  if (source === 'rng' && sampler.needsSeed) {
    throw new Error(`${sampler.name} works on a seed's stream, so it cannot use the generator.`)
  }
}

export class Census {
  readonly exact: Distribution
  /** How often each value came, indexed like the exact chances. */
  readonly counts: Uint32Array
  readonly firstBatches: Int16Array[] = []
  total = 0

  private batches = 0
  private echo: Autocorrelation | null = null
  private unused: Int16Array = new Int16Array()
  private readonly spent = { samples: 0, bits: 0, cycles: 0 }

  constructor(
    readonly peer: Peer,
    readonly plan: Plan,
  ) {
    checkPlan(peer, plan)
    this.exact = plan.sampler.exact()
    this.counts = new Uint32Array(this.exact.chances.length)
  }

  /** Draws until there are `target` samples, or for about `forMs`. Pauses change no result. */
  async growTo(target: number, forMs = Number.POSITIVE_INFINITY): Promise<void> {
    const deadline = performance.now() + forMs
    while (this.total < target) {
      if (this.unused.length === 0) this.unused = await this.nextBatch()
      const taken = this.unused.subarray(0, target - this.total)
      this.unused = this.unused.subarray(taken.length)
      this.count(taken)
      if (performance.now() >= deadline) return
    }
  }

  /** The mean for one sample, over whole batches. */
  get cost(): Cost {
    const { samples, bits, cycles } = this.spent
    return { bits: bits / samples, cycles: this.peer.identity.origin ? cycles / samples : null }
  }

  autocorrelation(): Autocorrelation | null {
    const length = this.firstBatches[0]?.length ?? 0
    this.echo ??= autocorrelation(this.firstBatches, Math.floor(length * LAGS_A_SAMPLE))
    return this.echo
  }

  /** Batch b has b XORed into the last four bytes of the seed, so batch 0 is the seed's own. */
  private async nextBatch(): Promise<Int16Array> {
    const { sampler, variant } = this.plan
    const seed = Uint8Array.from(this.plan.seed)
    for (let i = 0; i < 4; i++) seed[SEED_BYTES - 4 + i] ^= this.batches >>> (8 * i)
    const { entry, parameter } = sampler
    const batch = await this.draw({ entry, parameter, variant, seed })
    if (!batch) throw new Error(`${this.peer.identity.name} has no sampler "${sampler.name}".`)

    if (this.batches++ < KEPT_BATCHES) {
      this.firstBatches.push(batch.samples)
      this.echo = null
    }
    this.spent.samples += batch.samples.length
    this.spent.bits += batch.bits
    this.spent.cycles += batch.count?.blocks.noise ?? 0
    return batch.samples
  }

  private async draw(order: Order): Promise<(Batch & Partial<Pick<Outcome, 'count'>>) | null> {
    const { peer, plan } = this
    if (peer instanceof BoardPeer) return peer.draw(order, plan.source === 'rng')
    return drawBatch((peer as WasmPeer).core, order)
  }

  private count(samples: Int16Array): void {
    const { counts } = this
    const { least } = this.exact
    for (let i = 0; i < samples.length; i++) {
      const index = samples[i] - least
      if (index < 0 || index >= counts.length) {
        const { peer, plan } = this
        throw new Error(
          `${peer.identity.name} drew ${samples[i]}, which ${plan.sampler.name} cannot.`,
        )
      }
      counts[index]++
    }
    this.total += samples.length
  }
}
