/** An exchange as a sequence of steps, each of which makes or sends some values. */
import { grouped } from '#host/peers/describe.ts'
import { keysAgree } from '#host/runs/run.ts'
import type { Scheme } from '#wasm/core/scheme.ts'
import type { Snapshot } from '../../lab/types.ts'

const STEPS = [
  'a',
  'noise-a',
  'b',
  'msg-a',
  'choice',
  'noise-b',
  'u',
  'v',
  'hint',
  'msg-b',
  'v-prime',
  'bits',
  'check',
  'keys',
] as const
export type Step = (typeof STEPS)[number]

export const MOST_STEPS = STEPS.length

/** In a CCA scheme alone, Bob chooses his bits first, and Alice checks his work. */
export const stepsOf = ({ family }: Scheme): readonly Step[] =>
  STEPS.filter((step) => family === 'nist-cca' || (step !== 'choice' && step !== 'check'))

export const POLYS = ['v', 'a', 's', 'e', 'b', 's1', 'e1', 'e2', 'u', 'hint', 'v_prime'] as const
export type PolyName = (typeof POLYS)[number]

export interface Poly {
  readonly symbol: string
  /** Follows the symbol. */
  readonly gloss: string
  readonly step: Step
  readonly isSecret: boolean
  /** Undefined if it stays on a board, or is absent from a private run's file. */
  readonly values: Int16Array | undefined
  /** Noise is signed. Everything else lies in [0, limit). */
  readonly limit: number | 'signed'
  /** What the index counts. */
  readonly order: 'drawn' | 'ntt' | 'power'
}

export function polysOf({ scheme, trace: { polys } }: Snapshot): Record<PolyName, Poly> {
  const noise = (symbol: string, gloss: string, step: Step, values?: Int16Array): Poly => {
    return { symbol, gloss, step, values, isSecret: true, limit: 'signed', order: 'drawn' }
  }
  const published = (symbol: string, gloss: string, step: Step, values?: Int16Array): Poly => {
    return { symbol, gloss, step, values, isSecret: false, limit: scheme.q, order: 'ntt' }
  }
  const shared = (symbol: string, gloss: string, step: Step, values?: Int16Array): Poly => {
    return { symbol, gloss, step, values, isSecret: true, limit: scheme.q, order: 'power' }
  }
  const hint =
    scheme.method === 'reconcile'
      ? { symbol: 'r', gloss: 'hint', values: polys.r, limit: 4 }
      : { symbol: 'c', gloss: 'masked', values: polys.c_compressed, limit: 8 }
  return {
    a: published('a', 'uniform', 'a', polys.a_hat),
    s: noise('s', 'secret', 'noise-a', polys.s),
    e: noise('e', 'noise', 'noise-a', polys.e),
    b: published('b', '= a·s + e', 'b', polys.b_hat),
    s1: noise('s′', 'secret', 'noise-b', polys.s1),
    e1: noise('e′', 'noise', 'noise-b', polys.e1),
    e2: { ...noise('e″', 'noise', 'noise-b', polys.e2), order: 'power' },
    u: published('u', '= a·s′ + e′', 'u', polys.u_hat),
    v: shared('v', '= b·s′ + e″', 'v', polys.v),
    hint: { ...hint, step: 'hint', isSecret: false, order: 'power' },
    v_prime: shared('v′', '= u·s', 'v-prime', polys.v_prime),
  }
}

const bytes = (message: Uint8Array): string => `${grouped(message.length)} bytes`

/** Where the schemes of the NIST submission depart from those of 2016. */
function nistSentences({ scheme, run }: Snapshot): Partial<Record<Step, string>> {
  const { family, k, group } = scheme
  if (family === '2016') return {}
  const both = {
    'noise-a': `She draws s and e and tells nobody. They are smaller than in 2016: none passes ±${k}.`,
  }
  if (family === 'nist-cpa') return both
  return {
    ...both,
    'noise-b': "All his noise comes from a hash of those bits and of Alice's message.",
    hint: `He adds q/2 to ${group} numbers of v for each 1 among his bits, and keeps the top 3 bits.`,
    'msg-b': `He sends u, c and a hash d of the bits, in ${bytes(run.msgB)}. Eve keeps a copy.`,
    ...(keysAgree(run) && {
      keys: 'Both hash the same bits with both messages, and hold the same key.',
    }),
  }
}

export function sentenceFor(step: Step, snapshot: Snapshot): string {
  const { scheme, run } = snapshot
  const { n, q, group, method } = scheme
  const reconciles = method === 'reconcile'
  const sentences: Record<Step, string> = {
    a: `Alice expands a fresh seed into a: ${grouped(n)} numbers below q = ${grouped(q)}.`,
    'noise-a': 'She draws two polynomials of small numbers, s and e, and tells nobody.',
    b: 'Dividing a·s by a would give s away. Adding e spoils that, and b looks random.',
    'msg-a': `She sends b and the seed of a, in ${bytes(run.msgA)}. Eve keeps a copy.`,
    choice: 'Bob picks 256 bits. They are the only random choice that he makes.',
    'noise-b': 'Bob draws three small polynomials of his own.',
    u: 'He hides his secret s′ in u, just as Alice hid hers in b.',
    v: "He multiplies Alice's b by his secret. The result v is a·s·s′, plus a little noise.",
    hint: reconciles
      ? 'Rounding v would fail near a boundary, so he makes a hint that steers Alice away from it.'
      : `He picks 256 bits, adds q/2 to ${group} numbers of v for each 1, and keeps the top 3 bits.`,
    'msg-b': `He sends u and ${reconciles ? 'the hint' : 'c'}, in ${bytes(run.msgB)}. Eve keeps a copy.`,
    'v-prime': "Alice multiplies Bob's u by her secret. Her v′ is a·s·s′ too, with other noise.",
    bits: reconciles
      ? `With the hint, each side rounds every ${group} numbers to one bit, and the noise drops out.`
      : "Alice takes c from v′. What is left lies near 0 or near q/2, and spells Bob's bits.",
    check:
      "With the bits she can redo all of Bob's work. Only if it gives his very message does she accept.",
    keys: keysAgree(run)
      ? 'Both hash the same 256 bits, and hold the same key. It never crossed the wire.'
      : 'Both hash their 256 bits, but the keys differ: this exchange has failed.',
  }
  return nistSentences(snapshot)[step] ?? sentences[step]
}
