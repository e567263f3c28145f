/** Whether a sample says anything about the one that comes a fixed distance later. */
import { normalTails } from './chi-square.ts'

export interface Lag {
  readonly lag: number
  /** 1 if the later sample always equals the earlier, and near 0 if they are independent. */
  readonly correlation: number
  /** Its standard deviation for independent samples. */
  readonly chance: number
}

export interface Autocorrelation {
  readonly lags: readonly Lag[]
  /** The lag that is furthest from 0, in units of chance. */
  readonly peak: Lag
  /** At most the chance of such a peak at any lag of independent samples (Bonferroni's bound). */
  readonly p: number
}

/** Pairs lie within one series. Null if the series are constant, or shorter than the last lag. */
export function autocorrelation(
  series: readonly Int16Array[],
  lastLag: number,
): Autocorrelation | null {
  const count = series.reduce((sum, { length }) => sum + length, 0)
  const mean = series.reduce((sum, each) => each.reduce((a, b) => a + b, sum), 0) / count
  const centred = series.map((each) => Float64Array.from(each).map((value) => value - mean))

  function covariance(lag: number): { value: number; pairs: number } {
    let [sum, pairs] = [0, 0]
    for (const values of centred) {
      for (let i = lag; i < values.length; i++) sum += values[i] * values[i - lag]
      pairs += Math.max(0, values.length - lag)
    }
    return { value: sum / pairs, pairs }
  }

  const variance = covariance(0).value
  if (!variance || lastLag < 1 || covariance(lastLag).pairs === 0) return null
  const lags = Array.from({ length: lastLag }, (_, index): Lag => {
    const { value, pairs } = covariance(index + 1)
    return { lag: index + 1, correlation: value / variance, chance: pairs ** -0.5 }
  })
  const score = ({ correlation, chance }: Lag): number => Math.abs(correlation) / chance
  const peak = lags.reduce((best, each) => (score(each) > score(best) ? each : best))
  return { lags, peak, p: Math.min(1, lastLag * normalTails(score(peak))) }
}
