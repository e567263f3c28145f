/** BLISS-B's entries in the catalogue of samplers. */
import type { Sampler } from '../samplers/catalogue.ts'
import { weighted } from '../samplers/distributions.ts'
import { LEVELS, type Level, N } from './levels.ts'

/** No sampler's tables reach this many deviations. */
const REACH = 11

const gaussian = ({ number, sigma }: Level): Sampler => ({
  name: `gaussian-${sigma}`,
  title: `Wide Gaussian, σ = ${sigma}`,
  story:
    `It masks the key in a signature of BLISS-B${number}. A short table, always read whole, picks ` +
    'a strip; a uniform offset and a rejection step do the rest, in constant time.',
  entry: 'gaussian',
  parameter: number,
  stream: 'ChaCha20',
  exact: () => weighted(-REACH * sigma, REACH * sigma, (x) => Math.exp(-((x / sigma) ** 2) / 2)),
})

const tableSearch = (level: Level): Sampler => ({
  ...gaussian(level),
  name: `table-search-${level.sigma}`,
  title: `Table search, σ = ${level.sigma} (leaks)`,
  story:
    'An exhibit: the same Gaussian by binary search. Its samples pass every test, but the ' +
    'addresses that it reads spell them out, and with them the signing key.',
  entry: 'table-search',
})

function delta({ number, ones, twos }: Level): Sampler {
  const bySize = [N - ones - twos, ones / 2, twos / 2]
  const most = twos > 0 ? 2 : 1
  return {
    name: `delta-b${number}`,
    title: `Delta, BLISS-B${number}`,
    story:
      `Half of a signing key: of ${N} coefficients, exactly ${ones} are ±1` +
      `${twos > 0 ? ` and ${twos} are ±2` : ''}, in uniformly random places.`,
    entry: 'delta',
    parameter: number,
    stream: 'ChaCha20',
    exact: () => weighted(-most, most, (value) => bySize[Math.abs(value)]),
  }
}

export const BLISS_SAMPLERS: readonly Sampler[] = [
  ...LEVELS.map(gaussian),
  tableSearch(LEVELS[0]),
  ...LEVELS.filter(({ number }) => number !== 2).map(delta), // level 2 has the keys of level 1
]
