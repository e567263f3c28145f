/** What a register may hold, for all inputs at once, and what each instruction makes of that.
 * An operation throws if some input could overflow a lane or spoil a reduction. */
import { Q } from './fixture.ts'

const LANE = 2 ** 16
const EACH_LANE = LANE + 1
const TURN = 2 ** 32
const DROPPED_BITS = 14

// A range is [least, most].
const plus = ([a, b], [c, d]) => [a + c, b + d]
const times = (range, factor) => range.map((end) => end * factor + 0).sort((a, b) => a - b)
export const hull = (ranges) => [Math.min(...ranges.flat()), Math.max(...ranges.flat())]

function within(range, least, most, what) {
  if (range[0] < least || range[1] > most) throw new Error(`${what} may reach ${range}`)
  return range
}
export const halfword = (range) => within(range, 0, LANE - 1, 'A lane')

// A value is a known number, or one of these:
/** low + 2^16 high, mod 2^32. A single number has no high lane. */
export const lanes = (low, high = [0, 0]) => ({ kind: 'lanes', low, high })
/** Two int16_t of any value. */
export const SAMPLES = { kind: 'samples' }
/** numerator / q mod 2^32. */
const fraction = (numerator) => ({ kind: 'fraction', numerator })
/** A fraction's top 18 bits, plus `rounding`, times `factor`. */
const top = (numerator, signed) => ({ kind: 'top', numerator, signed, rounding: 0, factor: 1 })
/** Each lane of `pair`, div 2^14, times `factor`, which is 0 until they are masked. */
const quotients = (pair, factor) => ({ kind: 'quotients', pair, factor })

function refuse(what) {
  throw new Error(`No rule for ${what}`)
}

export function asLanes(value) {
  if (value.kind) return value.kind === 'lanes' ? value : refuse(`a ${value.kind} as lanes`)
  const each = [value >>> 0, value | 0].map((x) => x / EACH_LANE).find(Number.isInteger)
  return each === undefined ? lanes([value, value]) : lanes([each, each], [each, each])
}

export function single(value) {
  const { low, high } = asLanes(value)
  within(high, 0, 0, 'An unused lane')
  return low
}

/** A fraction f has f q = numerator + k 2^32, and the reduction must give exactly k. */
function reduced({ numerator, signed, rounding }) {
  const step = Q << DROPPED_BITS
  within(plus(numerator, [rounding * step, rounding * step]), step - Q, TURN - 1, 'A numerator')
  const least = signed ? -TURN / 2 : 0
  const [low, high] = plus(times([least, least + TURN - 1], Q), times(numerator, -1))
  return lanes([Math.ceil(low / TURN) + 0, Math.floor(high / TURN)])
}

/** x - q (x div 2^14) is linear within each quarter of the halfwords. */
function lessQuotients([least, most]) {
  const quarter = 2 ** DROPPED_BITS
  return hull(
    [0, 1, 2, 3]
      .map((k) => [Math.max(least, k * quarter), Math.min(most, (k + 1) * quarter - 1), k])
      .filter(([from, to]) => from <= to)
      .map(([from, to, k]) => [from - k * Q, to - k * Q]),
  )
}

function combine(a, b, sign) {
  if (a.kind === 'fraction' && b.kind === 'fraction') {
    return fraction(plus(a.numerator, times(b.numerator, sign)))
  }
  if (a.kind === 'top' && a.factor === 1 && !b.kind) {
    return { ...a, rounding: a.rounding + sign * b }
  }
  if (b.kind === 'quotients' && b.pair === a && sign * b.factor === -Q) {
    return lanes(lessQuotients(a.low), lessQuotients(a.high))
  }
  const [x, y] = [asLanes(a), asLanes(b)]
  return lanes(plus(x.low, times(y.low, sign)), plus(x.high, times(y.high, sign)))
}

function multiply(a, b) {
  const [value, known] = a.kind ? [a, b] : [b, a]
  if (known.kind) return refuse('a product of two unknowns')
  if (value.kind !== 'lanes' && known === Q && value.factor === 1) return { ...value, factor: Q }
  if (known >>> 0 < LANE) return lanes(times(single(value), known))
  return fraction(times(single(value), Math.imul(known, Q)))
}

const INT16 = lanes([-LANE / 2, LANE / 2 - 1])

function shiftRight(value, bits, signed) {
  if (value.kind === 'fraction' && bits === DROPPED_BITS) return top(value.numerator, signed)
  if (value.factor === Q && value.signed === signed && bits === 32 - DROPPED_BITS) {
    return reduced(value)
  }
  if (value === SAMPLES && signed && bits === 16) return INT16
  if (value.kind === 'lanes' && !signed) {
    const [, high] = [value.low, value.high].map(halfword)
    if (bits === 16) return lanes(high)
    if (bits === DROPPED_BITS) return quotients(value, 0)
  }
  return refuse(`shifting a ${value.kind} by ${bits}`)
}

/** Used when at least one operand is not known. */
export const ON_RANGES = {
  add: (a, b) => combine(a, b, 1),
  sub: (a, b) => combine(a, b, -1),
  mul: multiply,
  asr: (a, bits) => shiftRight(a, bits, true),
  lsr: (a, bits) => shiftRight(a, bits, false),
  lsl: (a, bits) => (bits === 16 ? lanes([0, 0], single(a)) : refuse(`shifting left by ${bits}`)),
  and: (a, mask) =>
    a.factor === 0 && mask === 3 * EACH_LANE ? quotients(a.pair, 1) : refuse('this mask'),
  uxth: (_, a) => lanes(halfword(asLanes(a).low)),
  sxth: (_, a) => (a === SAMPLES ? INT16 : refuse('a signed lane')),
  mov: (_, a) => a,
}
