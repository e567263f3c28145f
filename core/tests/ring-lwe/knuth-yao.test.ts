import { describe, expect, test } from 'vitest'
import { knuthYao, STAGES } from '#host/ring-lwe/samplers.ts'
import { noiseOf, SETS } from '#host/ring-lwe/sets.ts'
import { levelsOf, readWalk } from '#host/ring-lwe/tree.ts'
import { Census } from '#host/samplers/census.ts'
import { chanceOf } from '#host/samplers/distributions.ts'
import { fitOf, passes } from '#host/samplers/histogram.ts'
import { drawBatch } from '#wasm/core/samplers.ts'
import { core, natively, PLATFORMS, peers } from '../platforms.ts'
import answers from './known-answers.json'
import { bytesOf, descend, leavesOf, matrixOf, signAt } from './oracle.ts'

const SEED = new Uint8Array(32).fill(5)

async function census(sampler, count, { peer = 'wasm', ...plan } = {}) {
  const whole = { sampler, variant: 'tuned', source: 'seed', seed: SEED, ...plan }
  const drawn = new Census(await peers.get(peer, whole.variant), whole)
  await drawn.growTo(count)
  return drawn
}

describe.each(SETS)('the tree of $title', (set) => {
  const { walks, endedWithin } = answers[set.name]
  const matrix = matrixOf(set)

  /** Each stage must reach the leaf, take the sign from the right bit, and read no further. */
  async function expectWalks(run, ends) {
    const trials = STAGES.flatMap(({ name }, stage) =>
      ends.map(({ path, sample }) => {
        const bits = [...path.padEnd(signAt(name, path.length), '1')].map(Number)
        bits.push(Number(sample < 0))
        const spread =
          name === 'bytes' ? bits : bits.flatMap((bit, i) => (i % 31 === 30 ? [bit, 0] : [bit]))
        const input = new Uint8Array(17)
        input.set([stage, ...bytesOf(spread)])
        return {
          call: { name: `${set.system}/walk`, input },
          expected: { sample, bits: bits.length },
        }
      }),
    )
    const results = await run(trials.map(({ call }) => call))
    expect(results.map(({ output }) => readWalk(output))).toEqual(
      trials.map(({ expected }) => expected),
    )
  }

  const signed = ({ path, magnitude }, i) => ({ path, sample: i % 2 ? 0 - magnitude : magnitude })

  test.each(PLATFORMS)('gives the known walks, and some of the longest, %s', async (_, run) => {
    const known = walks
      .map((walk) => walk.split(' '))
      .map(([bits, sample]) => ({ path: bits.slice(0, -1), sample: +sample }))
    const deep = leavesOf(matrix).filter((_, i) => i % 300 === 299)
    await expectWalks(run, [...known, ...deep.map(signed)])
  })

  test('has every leaf of the known matrix, and gives 0 past its end', async () => {
    const lost = { path: '1'.repeat(matrix[0].length), sample: 0 }
    await expectWalks(natively, [...leavesOf(matrix).map(signed), lost])
  })

  test('is found by probing, and ends as soon as it is known to', () => {
    const levels = levelsOf(core, set, 20)
    const leaves = levels
      .flatMap(({ nodes }) => nodes)
      .filter(({ magnitude }) => magnitude !== null)
    expect(leaves).toEqual(leavesOf(matrix).filter(({ path }) => path.length <= 20))
    for (const [level, [ended, of]] of Object.entries(endedWithin)) {
      expect(levels[level - 1].ended).toBe(ended / of)
    }
  })

  test('has the distribution that its samples are judged against', () => {
    for (const [size, row] of matrix.slice(0, 40).entries()) {
      const chance = row.reduce((sum, digit, i) => sum + digit / 2 ** (i + 1), 0)
      expect(((size ? 2 : 1) * chanceOf(noiseOf(set), size)) / chance).toBeCloseTo(1, 10)
    }
  })

  test('is told from a tree with one wrong digit, and from the other set', async () => {
    const exact = noiseOf(set)
    const fitsWith = (rows) => {
      const counts = new Uint32Array(exact.chances.length)
      let state = 1
      const nextBit = () => {
        state = (state * 48271) % 2147483647
        return (state >> 20) & 1
      }
      for (let i = 0; i < 50_000; i++) {
        counts[descend(rows, nextBit).magnitude * (nextBit() ? -1 : 1) - exact.least]++
      }
      return passes(fitOf(exact, counts))
    }
    const faulty = structuredClone(matrix)
    const from = faulty.findLastIndex((row) => row[7])
    ;[faulty[from][7], faulty[from + 1][7]] = [0, 1]
    expect([fitsWith(matrix), fitsWith(faulty)]).toEqual([true, false])

    const other = knuthYao(SETS[2 - set.number], STAGES.at(-1))
    const mistaken = await census({ ...other, exact: () => exact }, 50_000)
    expect(passes(fitOf(exact, mistaken.counts))).toBe(false)
  })
})

describe.each(SETS)('the stages of $title on the F4', (set) => {
  const samplers = STAGES.map((stage) => knuthYao(set, stage))

  test.each(core.variants)('draw what the browser draws, with the %s set', async (variant) => {
    for (const sampler of samplers) {
      const [here, there] = [
        await census(sampler, 1024),
        await census(sampler, 1024, { peer: 'virtual:f4', variant }),
      ]
      expect([there.firstBatches, there.cost.bits]).toEqual([here.firstBatches, here.cost.bits])
    }
  })

  test.each(['seed', 'rng'])('each cost less than the last, from the %s', async (source) => {
    const costs = []
    for (const sampler of samplers) {
      const drawn = await census(sampler, 4096, { peer: 'virtual:f4', source })
      expect(fitOf(drawn.exact, drawn.counts).p).toBeGreaterThan(1e-9)
      costs.push(drawn.cost)
    }
    const cycles = costs.map((cost) => cost.cycles)
    expect(cycles).toEqual(cycles.toSorted((a, b) => b - a))
    const [scan, trimmed, clz, pool, tables, bytes] = costs.map((cost) => cost.bits)
    for (const wholeWord of [scan, trimmed, clz]) expect(wholeWord).toBeCloseTo(32, 1)
    expect(pool < bytes && bytes < tables && tables < 12).toBe(true)
  })
})

test('the catalogue lacks other sets and stages', () => {
  const draw = (parameter) =>
    drawBatch(core, { entry: 'knuth-yao', parameter, variant: 'tuned', seed: SEED })
  expect([0, 5, 16, 29, 30, 2 ** 32 - 1].map(draw)).toEqual(Array(6).fill(null))
})
