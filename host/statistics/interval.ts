import betaQuantile from '@stdlib/stats-base-dists-beta-quantile'

export interface Interval {
  readonly low: number
  readonly high: number
}

/** Clopper and Pearson's exact interval for a rate, from independent trials. */
export function rateInterval(events: number, trials: number, confidence = 0.95): Interval {
  const tail = (1 - confidence) / 2
  return {
    low: events === 0 ? 0 : betaQuantile(tail, events, trials - events + 1),
    high: events === trials ? 1 : betaQuantile(1 - tail, events + 1, trials - events),
  }
}
