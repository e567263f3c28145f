/** What Ring-LWE encryption's pages ask of a board. It loads into the peers' worker on first use. */
import type { Identity, Peer } from '#host/peers/peer.ts'
import type { Queue } from '#host/queue.ts'
import { type Leak, timeWalks } from '#host/ring-lwe/leak.ts'
import { type Delivery, deliver, type Letter } from '#host/ring-lwe/messages.ts'
import { knuthYao, STAGES, type StageName } from '#host/ring-lwe/samplers.ts'
import type { ParameterSet } from '#host/ring-lwe/sets.ts'
import { type Level, levelsOf } from '#host/ring-lwe/tree.ts'
import { Census, type Cost, type Source } from '#host/samplers/census.ts'
import type { Core } from '#wasm/core/core.ts'

const SAMPLES_A_COST = 2048

export interface Target {
  readonly board: string
  readonly variant: string
}

export interface StageCosts {
  readonly peer: Identity
  readonly samples: number
  /** By stage. A board with no generator has no `rng`. */
  readonly stages: readonly { readonly seed: Cost; readonly rng?: Cost }[]
}

export class Encryption {
  constructor(
    private readonly core: Core,
    private readonly openPeer: (name: string, variant: string) => Promise<Peer>,
    /** Of the jobs that keep a secret on a peer. */
    private readonly queue: Queue,
  ) {}

  async deliver({ board, variant }: Target, letter: Letter): Promise<Delivery> {
    const peer = await this.openPeer(board, variant)
    return this.queue.run(() => deliver(this.core, peer, variant, letter))
  }

  async leak({ board, variant }: Target, set: ParameterSet, stage: StageName): Promise<Leak> {
    return timeWalks(this.core, await this.openPeer(board, variant), { set, stage, variant })
  }

  levels(set: ParameterSet, depth: number): Level[] {
    return levelsOf(this.core, set, depth)
  }

  async costs(
    { board, variant }: Target,
    set: ParameterSet,
    seed: Uint8Array,
  ): Promise<StageCosts> {
    const peer = await this.openPeer(board, variant)
    const stages = []
    for (const stage of STAGES) {
      const costOf = async (source: Source): Promise<Cost> => {
        const census = new Census(peer, { sampler: knuthYao(set, stage), variant, source, seed })
        await census.growTo(SAMPLES_A_COST)
        return census.cost
      }
      stages.push({
        seed: await costOf('seed'),
        rng: peer.identity.board?.hasRng ? await costOf('rng') : undefined,
      })
    }
    return { peer: peer.identity, samples: SAMPLES_A_COST, stages }
  }
}
