/** Random and extreme inputs, in forms that no set owns. */
import {
  changing,
  fieldAt,
  GROUPS,
  oracle,
  packFields,
  Q,
  randomBelow,
  randomBytes,
  reverseBits,
  sequence,
} from './sets.ts'

const FIELD_LIMIT = 2 ** 14
export const MESSAGE_BYTES = 2184

export function noisePatterns({ n, k }) {
  const signs = (label) => randomBelow(label, n, 2).map((bit) => (bit ? k : -k))
  return [
    sequence(n, () => k),
    sequence(n, () => -k),
    sequence(n, () => 0),
    ...[1, 2, n / 2].map((bit) => sequence(n, (i) => (i & bit ? k : -k))),
    ...sequence(3, (i) => signs(`signs ${i}`)),
    ...sequence(3, (i) => randomBelow(`noise ${i}`, n, 2 * k + 1).map((x) => x - k)),
  ]
}

/** A sender is free to fill all 14 bits. */
export function packedPatterns({ n }) {
  const edges = [0, 1, (Q - 1) / 2, (Q + 1) / 2, Q - 1, Q, Q + 1, FIELD_LIMIT - 1]
  return [
    ...edges.map((field) => sequence(n, () => field)),
    randomBelow('edges', n, edges.length).map((i) => edges[i]),
    sequence(n, (i) => (i % 2) * (FIELD_LIMIT - 1)),
    randomBelow('high', n, FIELD_LIMIT - Q).map((x) => Q + x),
    randomBelow('fields', n, FIELD_LIMIT),
  ].map((fields) => packFields(fields, 14))
}

/** The packed values of a polynomial. Multiplied by the secret 1, they give it back. */
export function packedSpectrum(size, coefficients) {
  const poly = Int16Array.from(coefficients, (_, i) => coefficients[reverseBits(i, size.n)])
  oracle.run(size, 'ntt', changing(poly))
  return packFields(poly, 14)
}

/** The kernels that end an exchange: the bits of a field, and what each takes and gives. */
export const DECIDERS = {
  rec: { width: 2, takes: ['bitsOut', 'v', 'fields'] },
  help_rec: { width: 2, takes: ['fieldsOut', 'bitsOut', 'v', 'bits'] },
  reveal: { width: 3, takes: ['bitsOut', 'v', 'fields'] },
  conceal: { width: 3, takes: ['fieldsOut', 'v', 'bits'] },
}

/** `v` is in the set's own form. The label seeds the other inputs. */
export function decide(set, size, kernel, v, label) {
  const { width, takes } = DECIDERS[kernel]
  const fieldBytes = (size.n * width) / 8
  const [bitsOut, fieldsOut] = [GROUPS / 8, fieldBytes].map((count) => randomBytes('stale', count))
  const args = {
    v: changing(v.slice()),
    bits: randomBytes(`bits ${label}`, GROUPS / 8),
    fields: randomBytes(`fields ${label}`, fieldBytes),
    bitsOut: changing(bitsOut),
    fieldsOut: changing(fieldsOut),
  }
  set.run(size, kernel, ...takes.map((name) => args[name]))
  return { bitsOut, fieldsOut }
}

/** Two polynomials that differ by at most 1 in one member of each group, found by bisection so
 * that most groups lie on either side of one of the kernel's thresholds. */
export function straddling(size, kernel, label) {
  const { width, takes } = DECIDERS[kernel]
  const members = size.n / GROUPS
  const base = randomBelow(`base ${label}`, size.n, Q)
  const moving = randomBelow(`moving ${label}`, GROUPS, members).map((j, i) => i + GROUPS * j)
  const moved = (steps) => {
    const v = Int16Array.from(base)
    for (const [i, at] of moving.entries()) v[at] = (v[at] + steps[i]) % Q
    return v
  }
  const outcomes = (steps) => {
    const { bitsOut, fieldsOut } = decide(oracle, size, kernel, moved(steps), label)
    return sequence(GROUPS, (i) =>
      takes.includes('fieldsOut')
        ? sequence(members, (j) => fieldAt(fieldsOut, i + GROUPS * j, width)).join()
        : fieldAt(bitsOut, i, 1),
    )
  }

  const steps = sequence(GROUPS, () => 0)
  const first = outcomes(steps)
  for (let stride = 2 ** 12; stride >= 1; stride /= 2) {
    const further = outcomes(steps.map((step) => step + stride))
    for (const i of steps.keys()) if (further[i] === first[i]) steps[i] += stride
  }
  const past = steps.map((step) => step + 1)
  const crossings = outcomes(past).filter((outcome, i) => outcome !== first[i]).length
  return { polys: [moved(steps), moved(past)], crossings }
}
