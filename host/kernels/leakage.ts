/** Constant time, by following secrets and by timing fixed against random inputs. */
import type { Subject } from './subject.ts'
import { affordable } from './trials.ts'
import type { Analysis, Histogram, Place } from './types.ts'

function histogramOf(times: number[]): Histogram {
  const runs = new Map<number, number>()
  for (const cycles of times.toSorted((a, b) => a - b))
    runs.set(cycles, (runs.get(cycles) ?? 0) + 1)
  return [...runs].map(([cycles, count]) => ({ cycles, runs: count }))
}

export function leakageOf(
  subject: Subject,
  instructions: number,
  placeAt: (address: number) => Place,
): Pick<Analysis, 'constantTime' | 'leaks' | 'timing'> {
  if (subject.secrets.length === 0)
    return { constantTime: null, leaks: [], timing: { fixed: [], random: [] } }
  const found = subject.followSecrets(subject.randomPoly()).leaks
  const leaks = found.map(({ kind, address, times }) => ({ kind, times, place: placeAt(address) }))

  // Where no secret steers anything, more runs would only repeat one count.
  const runs = affordable(2 * instructions, 4, leaks.length > 0 ? 128 : 16)
  const timesOn = (isRandom: boolean): Histogram =>
    histogramOf(
      Array.from({ length: runs }, () =>
        subject.time(isRandom ? subject.randomPoly() : subject.poly(), isRandom),
      ),
    )
  return {
    constantTime: leaks.length === 0,
    leaks,
    timing: { fixed: timesOn(false), random: timesOn(true) },
  }
}
