import { createHash } from 'node:crypto'
import { expect, onTestFinished, test } from 'vitest'
import { startQemu } from '../../../firmware/tests/qemu.ts'
import { expectRefusal, hopescope, json } from './run.ts'

const COINS = '5a'.repeat(32)
const sample = (...words) => json(['sample', `--coins=${COINS}`, ...words])

test('counts the same values on every kind of peer', async () => {
  const stream = createHash('shake128', { outputLength: 2000 }).update(COINS, 'hex').digest()
  const words = Array.from({ length: 1000 }, (_, i) => stream.readUInt16LE(2 * i))
  const counts = {}
  for (const word of words.filter((each) => each < 61445).slice(0, 700)) {
    counts[word % 12289] = (counts[word % 12289] ?? 0) + 1
  }
  const qemu = await startQemu()
  onTestFinished(qemu.stop)
  const origins = { wasm: null, 'virtual:f0': 'modelled', [`serial:${qemu.pty}`]: null }
  for (const [peer, origin] of Object.entries(origins)) {
    const result = await sample('--sampler=uniform', '--count=700', `--peer=${peer}`)
    expect([result.counts, result.origin]).toEqual([counts, origin])
    expect(result.cycles_per_sample === null).toBe(origin === null)
  }
})

test('takes a name and a count as people type them, down to one sample', async () => {
  const many = await sample('--sampler= Binomial-1', '--count=10,000')
  expect(Object.keys(many.counts).sort()).toEqual(['-1', '0', '1'])
  expect(many).toMatchObject({ count: 10_000, bits_per_sample: 2, chi_square: { passes: true } })
  const one = await sample('--count=1')
  expect([Object.values(one.counts), one.chi_square]).toEqual([[1], null])
})

test('marks an exhibit, and exits 0 on a bad verdict', async () => {
  const { status, stdout } = await hopescope(['sample', '--sampler=repeated-stream'])
  expect(status).toBe(0)
  expect(stdout).toMatch(/broken: an exhibit.*Correlated at lag 256/s)
})

test.each([
  [['--sampler=binomial-256'], 'no sampler "binomial-256". Choose from binomial-K'],
  [['--count=0'], 'a whole number from 1'],
  [['--coins=00ff'], '32 bytes of coins, not 2'],
  [['--source=rng'], 'wasm has no hardware random generator'],
  [['--source=rng', `--coins=${COINS}`], 'takes no --coins'],
  [['--source=rng', '--peer=virtual:f4', '--sampler=repeated-stream'], 'cannot use the generator'],
  [['--variant=fast'], 'no variant "fast"'],
])('refuses %j', (words, cause) => expectRefusal(['sample', ...words], cause))
