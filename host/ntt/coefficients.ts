/** A small polynomial as people type it: its coefficients, lowest power first. */
import type { Ring } from '#wasm/core/transforms.ts'

/** Missing coefficients are 0, and each is taken mod q. Throws an error that names the fault. */
export function parseCoefficients(text: string, { n, q }: Ring): number[] {
  const words = text
    .replaceAll('−', '-')
    .split(/[\s,;_()[\]]+/)
    .filter(Boolean)
  const bad = words.find((word) => !/^[+-]?\d{1,9}$/.test(word))
  if (bad) throw new Error(`"${bad.slice(0, 12)}" is not a whole number of at most 9 digits.`)
  if (words.length === 0) throw new Error('Type at least one number.')
  if (words.length > n) throw new Error(`That is ${words.length} numbers, and n is ${n}.`)
  return Array.from({ length: n }, (_, j) => ((Number(words[j] ?? 0) % q) + q) % q)
}
