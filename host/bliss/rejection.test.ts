import { expect, test } from 'vitest'
import { nodePeers } from '../node.ts'
import { LEVELS } from './levels.ts'
import { RejectionStudy } from './rejection.ts'

const { core } = await nodePeers('build').wasm()
const study = () => new RejectionStudy(core, LEVELS[1], new Uint8Array(32).fill(5))

test('attempts show the shift, and what is published does not', () => {
  const { attempts, published, shift, bins, fits } = study().growTo(2000)
  expect(bins.reduce((sum, { chance }) => sum + chance, 0)).toBeCloseTo(1, 12)
  expect(fits.attempts.p).toBeLessThan(1e-50)
  expect(fits.published.p).toBeGreaterThan(1e-3)
  expect(attempts / published).toBeCloseTo(2.1781, 0.5)
  expect(shift).toBeLessThan(Math.sqrt(17825))
})

test('pauses change no result', () => {
  const paused = study()
  paused.growTo(48)
  expect(paused.growTo(160)).toEqual(study().growTo(160))
})
