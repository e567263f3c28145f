/** All that this view computes. It runs in the view's worker. */
import {
  countByHint,
  everyOutcome,
  type HintCount,
  type Outcome,
} from '#host/reconciliation/bias.ts'
import { type Tiling, tilingOf } from '#host/reconciliation/cells.ts'
import { type GroupMargins, marginsOf } from '#host/reconciliation/margins.ts'
import {
  type Both,
  dangerSpans,
  type Encoding,
  encodingOf,
  type Known,
  magnified,
  type Points,
  pointsFrom,
  type Scene,
  sceneOf,
} from '#host/reconciliation/scene.ts'
import { aboutHome, axisSlices, type Slice, sliceThroughBoth } from '#host/reconciliation/slices.ts'
import type { Coins } from '#host/runs/run.ts'
import { log2Failure } from '#host/statistics/failure.ts'
import { type Interval, rateInterval } from '#host/statistics/interval.ts'
import type { Core } from '#wasm/core/core.ts'
import { type Decision, Groups, type Vector } from '#wasm/core/groups.ts'
import type { Parameters } from '#wasm/core/scheme.ts'
import { emptyTrace, type Trace } from '#wasm/core/trace.ts'
import { replyBytes, runTrials, type Tally } from '#wasm/core/trials.ts'

export interface Opened {
  /** In units of q, from the centre of Bob's cell. */
  readonly at: Both<Vector>
  readonly slice: Slice
}

export interface Cost extends Parameters {
  /** The scheme with these parameters, or with all but its width. */
  readonly name: string
  readonly isStandard: boolean
  readonly bytes: number
  /** Of those, the hint or the compressed coefficients. */
  readonly tailBytes: number
  readonly log2Failure: number
}

export type Observed = Tally & Interval

export class Reconciler {
  private readonly groups: Groups

  constructor(private readonly core: Core) {
    this.groups = new Groups(core)
  }

  tiling(d: 1 | 2, border: number): Tiling {
    return tilingOf(this.groups, d, border)
  }

  scene(q: number, known: Known, dither: number, factor = 1): Scene {
    return sceneOf(this.groups, q, this.points(q, known, factor), dither)
  }

  danger(q: number, error: number, dither: number): ReturnType<typeof dangerSpans> {
    return dangerSpans(this.groups, q, error, dither)
  }

  /** How many of a run's coefficients would give different bits, if each carried one. */
  singleFailures(q: number, v: Int16Array, vPrime: Int16Array): { plain: number; hinted: number } {
    const scenes = Array.from(v, (bob, i) => this.scene(q, { bob: [bob], alice: [vPrime[i]] }, 0))
    const count = (method: 'plain' | 'hinted'): number =>
      scenes.filter((scene) => scene[method].bob.bit !== scene[method].alice.bit).length
    return { plain: count('plain'), hinted: count('hinted') }
  }

  bias(q: number, dithers: Vector): { q: number; outcomes: Outcome[]; counts: HintCount[] } {
    const outcomes = dithers.flatMap((dither) => everyOutcome(this.groups, q, dither))
    return { q, outcomes, counts: countByHint(outcomes) }
  }

  open(q: number, decisions: Both<Decision>): Opened {
    const at = aboutHome(q, decisions)
    return { at, slice: sliceThroughBoth(this.groups, at, decisions.bob.bit) }
  }

  fourDimensions(
    q: number,
    known: Known,
    dither: number,
    factor: number,
  ): { scene: Scene; at: Both<Vector>; slices: Slice[] } {
    const scene = this.scene(q, known, dither, factor)
    const { at, slice } = this.open(q, scene.hinted)
    const alongAxes = axisSlices(this.groups, at.alice, scene.hinted.bob.bit)
    return { scene, at, slices: [slice, ...alongAxes] }
  }

  margins(parameters: Parameters, polys: Trace['polys']): GroupMargins[] {
    return marginsOf(this.groups, parameters, polys)
  }

  /** The groups of a whole exchange under other parameters. */
  replay(parameters: Parameters, coins: Coins): GroupMargins[] {
    const [scheme, trace] = [this.core.custom(parameters), emptyTrace()]
    const { msgB } = this.core.encaps(scheme, this.core.keygen(scheme, coins.a), coins.b, { trace })
    this.core.decaps(scheme, msgB, { trace })
    return this.margins(scheme, trace.polys)
  }

  trials(parameters: Parameters, seed: Uint8Array, count: number, earlier?: Tally): Observed {
    const tally = runTrials(this.core, parameters, seed, count, earlier)
    return { ...tally, ...rateInterval(tally.failures, tally.trials) }
  }

  /** log₂ of the failure estimate, at each level of noise. */
  estimates(parameters: Parameters, levels: readonly number[]): Map<number, number> {
    return new Map(levels.map((k) => [k, log2Failure(this.groups, { ...parameters, k })]))
  }

  encoding(q: number, known: Known, factor: number, bit: number, width: number): Encoding {
    return encodingOf(this.groups, q, this.points(q, known, factor), bit, width)
  }

  /** Every scheme, and each Simple one at these widths. */
  costs(widths: readonly number[]): Cost[] {
    return this.core.schemes.flatMap((scheme) =>
      (scheme.method === 'encode' && scheme.family === '2016'
        ? widths
        : [scheme.compressedBits]
      ).map((compressedBits) => {
        const parameters = { ...scheme, compressedBits }
        const bytes = replyBytes(this.core, parameters)
        const bare = replyBytes(this.core, { ...scheme, method: 'encode', compressedBits: 0 })
        return {
          ...parameters,
          isStandard: compressedBits === scheme.compressedBits,
          bytes,
          tailBytes: bytes - bare,
          log2Failure: log2Failure(this.groups, parameters),
        }
      }),
    )
  }

  private points(q: number, known: Known, factor: number): Points {
    return magnified(pointsFrom(this.groups, q, known), factor)
  }
}
