/** What the Samplers view asks of the peers. It loads into their worker on first use. */
import type { Identity, Peer } from '#host/peers/peer.ts'
import { Queue } from '#host/queue.ts'
import { samplerNamed } from '#host/samplers/catalogue.ts'
import { Census, type Cost, type Source } from '#host/samplers/census.ts'
import { entropyOf } from '#host/samplers/distributions.ts'
import { type Bin, binsOf, chanceIn } from '#host/samplers/histogram.ts'
import {
  bitsOfNoise,
  type Comparison,
  compareWithGaussian,
  type Word,
  wordsOfUniform,
} from '#host/samplers/lessons.ts'
import type { Autocorrelation } from '#host/statistics/autocorrelation.ts'
import { type ChiSquare, chiSquare } from '#host/statistics/chi-square.ts'
import type { Core } from '#wasm/core/core.ts'
import type { Scheme } from '#wasm/core/scheme.ts'

/** Long beside a redraw, so that the page stays free, yet short enough that the picture moves. */
const SLICE_MS = 150

export interface SampleJob {
  readonly sampler: string
  readonly peer: string
  readonly variant: string
  readonly source: Source
  readonly seed: Uint8Array
}

export interface Report {
  readonly sampler: string
  readonly peer: Identity
  readonly total: number
  readonly bins: readonly Bin[]
  /** For a sampler with a known bias: what each bin expects, given the bias. */
  readonly biased?: readonly number[]
  readonly fit: ChiSquare | null
  readonly echo: Autocorrelation | null
  readonly firstBatch: Int16Array
  readonly cost: Cost
  readonly entropy: number
}

export class Sampling {
  private readonly queue = new Queue()
  private current?: { job: string; census: Census }

  constructor(
    private readonly core: Core,
    private readonly openPeer: (name: string, variant: string) => Promise<Peer>,
  ) {}

  /** Draws towards the target for a moment. The same job goes on from where it was. */
  draw(job: SampleJob, target: number): Promise<Report> {
    return this.queue.run(async () => {
      const census = await this.censusFor(job, target)
      await census.growTo(target, SLICE_MS)
      const { exact, total, cost, plan } = census
      const bins = binsOf(exact, census.counts)
      const actual = plan.sampler.actual?.()
      return {
        sampler: job.sampler,
        peer: census.peer.identity,
        total,
        bins,
        biased: actual && bins.map(({ from, to }) => total * chanceIn(actual, from, to)),
        fit: chiSquare(bins),
        echo: census.autocorrelation(),
        firstBatch: census.firstBatches[0],
        cost,
        entropy: entropyOf(exact),
      }
    })
  }

  bits(seed: Uint8Array, tag: number, scheme: Scheme): Uint8Array[] {
    return bitsOfNoise(this.core, seed, tag, scheme)
  }

  words(seed: Uint8Array, scheme: Scheme): Word[] {
    return wordsOfUniform(this.core, seed, scheme)
  }

  compare(k: number): Comparison {
    return compareWithGaussian(k)
  }

  private async censusFor(job: SampleJob, target: number): Promise<Census> {
    const peer = await this.openPeer(job.peer, job.variant)
    const text = JSON.stringify(job)
    const { current } = this
    if (current?.job === text && current.census.peer === peer && current.census.total <= target) {
      return current.census
    }
    const census = new Census(peer, { ...job, sampler: samplerNamed(job.sampler) })
    this.current = { job: text, census }
    return census
  }
}
