/** What the time of one Knuth-Yao walk tells about its sample. */
import type { Core } from '#wasm/core/core.ts'
import type { Identity, Peer } from '../peers/peer.ts'
import { entropyOf } from '../samplers/distributions.ts'
import type { StageName } from './samplers.ts'
import type { ParameterSet } from './sets.ts'
import { levelsOf, readWalk, walkCall } from './tree.ts'

/** All but about one walk in 5,000 end by this level. */
export const TIMED_LEVELS = 16

/** The walks that give one magnitude in one time. */
export interface Timing {
  readonly magnitude: number
  readonly cycles: number
  readonly chance: number
}

export interface Disclosure {
  /** In bits: the magnitude's entropy, and its mutual information with the cycles. */
  readonly entropy: number
  readonly leaked: number
  /** The chance that the best guess at the magnitude is right, without the cycles and with them. */
  readonly blindGuess: number
  readonly timedGuess: number
}

export interface Leak extends Disclosure {
  readonly peer: Identity
  readonly set: ParameterSet
  readonly stage: StageName
  readonly walks: number
  readonly timings: readonly Timing[]
}

function groupsBy(timings: readonly Timing[], keyOf: (timing: Timing) => unknown): Timing[][] {
  const groups = new Map<unknown, Timing[]>()
  for (const timing of timings)
    groups.set(keyOf(timing), [...(groups.get(keyOf(timing)) ?? []), timing])
  return [...groups.values()]
}

const sum = (numbers: readonly number[]): number => numbers.reduce((total, each) => total + each)
const chancesOf = (timings: readonly Timing[]): number[] => timings.map(({ chance }) => chance)

/** No two of the timings have both the same magnitude and the same cycles. */
export function disclosureOf(timings: readonly Timing[]): Disclosure {
  const total = sum(chancesOf(timings))
  const bits = (chances: readonly number[]): number =>
    entropyOf({ least: 0, chances: Float64Array.from(chances, (chance) => chance / total) })
  const byMagnitude = groupsBy(timings, ({ magnitude }) => magnitude)
    .map(chancesOf)
    .map(sum)
  const byCycles = groupsBy(timings, ({ cycles }) => cycles).map(chancesOf)
  return {
    entropy: bits(byMagnitude),
    leaked: bits(byMagnitude) + bits(byCycles.map(sum)) - bits(chancesOf(timings)),
    blindGuess: Math.max(...byMagnitude) / total,
    timedGuess: sum(byCycles.map((chances) => Math.max(...chances))) / total,
  }
}

/** Has the peer walk to every leaf with either sign, and counts each walk's cycles. */
export async function timeWalks(
  core: Core,
  peer: Peer,
  { set, stage, variant }: { set: ParameterSet; stage: StageName; variant: string },
): Promise<Leak> {
  const { name } = peer.identity
  const walks: Timing[] = []
  for (const { path, magnitude } of levelsOf(core, set, TIMED_LEVELS).flatMap(
    ({ nodes }) => nodes,
  )) {
    if (magnitude === null) continue
    for (const sign of [0, 1] as const) {
      const { output, count } = await peer.run({ ...walkCall(set, stage, path, sign), variant })
      if (!count) throw new Error(`${name} has no cycle counter, so it cannot time a walk.`)
      if (readWalk(output).sample !== (sign ? -magnitude : magnitude)) {
        throw new Error(`${name} and the core disagree on ${set.system}/walk.`)
      }
      walks.push({ magnitude, cycles: count.blocks.noise, chance: 2 ** -(path.length + 1) })
    }
  }
  const timings = groupsBy(walks, ({ magnitude, cycles }) => `${magnitude} ${cycles}`).map(
    (group) => ({ ...group[0], chance: sum(chancesOf(group)) }),
  )
  return { peer: peer.identity, set, stage, walks: walks.length, timings, ...disclosureOf(timings) }
}
