/** Findings as sentences, for the command line, the page and exports. */
import { hexAddress } from '#wasm/board/machine.ts'
import { isTie } from '../bench/ladder.ts'
import { LEAK_NAMES } from '../meter/secrets.ts'
import type { Cause } from '../meter/trace.ts'
import type { Analysis, Convention, Place, SecretUse } from './types.ts'

export const CAUSE_NAMES: Record<Cause, string> = {
  multiply: 'multiplies',
  arithmetic: 'other arithmetic',
  memory: 'loads and stores',
  branch: 'branches',
  stall: 'stalls',
}

export const describePlace = ({ address, symbol, file, line }: Place): string =>
  file
    ? `${file}:${line} (${hexAddress(address)} in ${symbol})`
    : `${hexAddress(address)} in ${symbol}`

export const placed = (message: string, place: Place | null): string =>
  place ? `${message}, at ${describePlace(place)}` : message

export const describeLeak = ({ kind, place }: SecretUse): string =>
  placed(`${LEAK_NAMES[kind]} depends on a secret`, place)

export const describeFactor = ({ factor, factorName }: Convention): string =>
  factorName && factorName !== String(factor) ? `${factor} = ${factorName}` : String(factor)

export function describeVerdict({ correct, constantTime }: Analysis): string {
  const rightness = { true: 'correct', false: 'WRONG', null: 'not tested as a transform' }
  const timing = { true: 'constant time', false: 'NOT constant time', null: 'timing not checked' }
  return `${rightness[`${correct}`]}; ${timing[`${constantTime}`]}`
}

/** How a count stands beside another: "a tie", or such as "12.5% fewer". */
export function describeLead(cycles: number, other: number): string {
  if (isTie(cycles, other)) return 'a tie'
  if (other === 0) return 'more'
  if (cycles >= 2 * other) return `${(cycles / other).toFixed(1)} times as many`
  return `${Math.abs(100 * (cycles / other - 1)).toFixed(1)}% ${cycles < other ? 'fewer' : 'more'}`
}
