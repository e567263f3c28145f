/** Cumulant generating functions, K(θ) = ln E[exp(θX)], and the tails that they imply. */

/** K(θ), K′(θ) and K″(θ). */
export type Jet = readonly [value: number, slope: number, curvature: number]
export type Cumulants = (theta: number) => Jet

/** Past this, the tilted law of a variable with whole values is its largest value alone. */
const LARGEST_THETA = 32

/** The sum of independent variables, each taken a number of times. */
export const sumOf =
  (...parts: (readonly [copies: number, Cumulants])[]): Cumulants =>
  (theta) =>
    parts.reduce<Jet>(
      (sum, [copies, part]) => {
        const jet = part(theta)
        return [sum[0] + copies * jet[0], sum[1] + copies * jet[1], sum[2] + copies * jet[2]]
      },
      [0, 0, 0],
    )

/** A variable that is case i with a chance in proportion to weights[i]. */
export function mixture(weights: readonly number[], caseAt: (i: number) => Jet): Jet {
  let [peak, total, mass, first, second] = [-Infinity, 0, 0, 0, 0]
  for (let i = 0; i < weights.length; i++) {
    const [value, slope, curvature] = caseAt(i)
    // The sums are kept relative to the largest exponent so far, so that none overflows.
    if (value > peak) {
      const shrink = Math.exp(peak - value)
      ;[peak, mass, first, second] = [value, mass * shrink, first * shrink, second * shrink]
    }
    const tilted = weights[i] * Math.exp(value - peak)
    total += weights[i]
    mass += tilted
    first += tilted * slope
    second += tilted * (curvature + slope * slope)
  }
  const mean = first / mass
  return [peak + Math.log(mass / total), mean, second / mass - mean * mean]
}

/** A variable with these values, in proportion to these weights. */
export function discrete(weightOf: ReadonlyMap<number, number>): Cumulants {
  const [values, weights] = [[...weightOf.keys()], [...weightOf.values()]]
  return (theta) => mixture(weights, (i) => [theta * values[i], values[i], 0])
}

/** `scale` times a centred binomial sample: 2k ln cosh(θ scale / 2). */
export const binomial =
  (k: number, scale = 1): Cumulants =>
  (theta) => {
    const x = theta * scale
    const tanh = Math.tanh(x / 2)
    const logCosh = x / 2 + Math.log1p(Math.exp(-x)) - Math.LN2
    return [2 * k * logCosh, k * scale * tanh, (k / 2) * scale * scale * (1 - tanh * tanh)]
  }

/**
 * ln P(X ≥ threshold), by Daniels' saddlepoint method, for a threshold above the mean. If the
 * cumulants end at a pole, give it. Where X cannot pass the threshold, the result is −∞.
 */
export function logTail(cumulants: Cumulants, threshold: number, pole?: number): number {
  if (pole === undefined && cumulants(LARGEST_THETA)[1] <= threshold) return -Infinity
  let [low, high, theta] = [0, pole ?? LARGEST_THETA, 0]
  for (;;) {
    const [value, slope, curvature] = cumulants(theta)
    if (Math.abs(slope - threshold) < 1e-7 * threshold || high - low < 1e-9 * high) {
      return value - theta * threshold - Math.log(theta * Math.sqrt(2 * Math.PI * curvature))
    }
    if (slope < threshold) low = theta
    else high = theta
    const newton = theta + (threshold - slope) / curvature
    theta = newton > low && newton < high ? newton : (low + high) / 2
  }
}
