import { useEffect, useMemo, useState } from 'react'
import type { Parameters } from '#wasm/core/scheme.ts'
import { complain } from '../../state/notice.ts'
import { ask } from './client.ts'
import type { Observed } from './reconciler.ts'

/** Few enough that the worker's other callers hardly wait. */
const BATCH = 25

export type Tallies = ReadonlyMap<number, Observed>

/**
 * Runs `goal` exchanges at each level of noise, the first level first, and gives the tallies so
 * far. The goal never depends on the outcomes, so the intervals hold. Memoise the levels.
 */
export function useTrials(
  scheme: Parameters,
  seed: Uint8Array,
  levels: readonly number[],
  goal: number,
): { tallies: Tallies; progress: number } {
  const job = useMemo(
    () => ({ scheme, seed, goal, tallies: new Map<number, Observed>() }),
    [scheme, seed, goal],
  )
  const [shown, show] = useState({ job, tallies: new Map() as Tallies })

  useEffect(() => {
    let isWanted = true
    const done = (k: number): number => job.tallies.get(k)?.trials ?? 0
    async function run(k: number): Promise<void> {
      const count = Math.min(BATCH, job.goal - done(k))
      if (count <= 0 || !isWanted) return
      const tally = await ask('trials', { ...job.scheme, k }, job.seed, count, job.tallies.get(k))
      if (!isWanted) return
      job.tallies.set(k, tally)
      show({ job, tallies: new Map(job.tallies) })
    }
    async function runAll(): Promise<void> {
      while (isWanted && levels.some((k) => done(k) < job.goal)) {
        await run(levels[0])
        await run(levels.reduce((least, k) => (done(k) < done(least) ? k : least)))
      }
    }
    runAll().catch(complain)
    return () => {
      isWanted = false
    }
  }, [job, levels])

  const tallies: Tallies = shown.job === job ? shown.tallies : new Map()
  const trials = levels.reduce((sum, k) => sum + (tallies.get(k)?.trials ?? 0), 0)
  return { tallies, progress: trials / (goal * levels.length) }
}
