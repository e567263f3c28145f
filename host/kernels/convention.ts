/** What to tell people of a recognised transform. */
import { sha256 } from '@noble/hashes/sha2.js'
import { hex } from '../bytes.ts'
import { nameOfFactor } from './recognise.ts'
import { sidesOf, type Transform } from './transform.ts'
import type { Convention, Warning } from './types.ts'

const DIGEST_BYTES = 8

export function conventionOf(transform: Transform, signedOutput: boolean): Convention {
  const { direction, ring, root, factor, n, d, q } = transform
  const { input, output } = sidesOf(transform)
  const unnamed = [input, output].find(({ order }) => order === 'unnamed')
  return {
    direction,
    ring,
    layers: Math.log2(n / d),
    root,
    factor,
    factorName: nameOfFactor(factor, q),
    inputOrder: input.order,
    outputOrder: output.order,
    orderDigest: unnamed
      ? hex(sha256(new Uint8Array(unnamed.numbers.buffer)).slice(0, DIGEST_BYTES))
      : null,
    signedOutput,
  }
}

export function warningsOf({ ring, orderDigest }: Convention): Warning[] {
  const warnings: Warning[] = []
  if (orderDigest) {
    const message =
      'The spectrum is in an order with no name. A twiddle with the wrong sign does that.'
    warnings.push({ kind: 'unnamed-order', message })
  }
  if (ring === 'cyclic') {
    const message =
      'The transform is cyclic. For X^n + 1 it lacks its twist: analyse a wrapper that has it.'
    warnings.push({ kind: 'no-twist', message })
  }
  return warnings
}
