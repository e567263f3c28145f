import { expect, test } from 'vitest'
import { hex } from '#host/bytes.ts'
import { runQuery } from '#host/runs/link.ts'
import { bytesOf, composed, sha3, sideOf } from '../../core/tests/ake/oracle.ts'
import {
  downloaded,
  expectAccessible,
  exported,
  exportedRows,
  settled,
  startDashboard,
} from './dashboard.ts'

const open = startDashboard()
const PHONE = { viewport: { width: 390, height: 844 }, colorScheme: 'dark' }

const [alice, bob] = ['a', 'b'].map((label) => {
  const coins = bytesOf(label, 64)
  return sideOf(label, coins, bytesOf(Buffer.concat([Buffer.from('identity'), coins]), 32))
})
const known = composed(alice, bob)

function linkTo(scheme, boardAs, rest = '') {
  const cast = { alice: { board: null }, bob: { board: null }, [boardAs]: { board: { id: 'f4' } } }
  const coins = { a: alice.coins, b: bob.coins }
  return `#/exchange?${new URLSearchParams(runQuery({ scheme, variant: 'tuned', ...cast, coins }))}&${rest}`
}

const squeezed = async (page, selector) =>
  (await page.locator(selector).allTextContents()).map((text) => text.replace(/[ …]/g, ''))
const keys = (page) => squeezed(page, '[data-key]')
const verdicts = (page) => squeezed(page, '[data-verdict]')
const values = async (page, figure) => {
  const lines = String(await exported(page, figure, 'CSV'))
    .trim()
    .split(/\r?\n/)
  return Object.fromEntries(lines.map((line) => line.split(',')).map((row) => [row[0], row[2]]))
}
async function choose(page, label, value) {
  await page.getByLabel(label, { exact: true }).selectOption(value)
  await settled(page)
}

test.each(['alice', 'bob'])('with the board as %s, ake shows the composed run', async (role) => {
  const page = await open(linkTo('ake', role))
  expect(await page.textContent(`[data-lane=${role}]`)).toMatch(/Virtual F4.*cycles, modelled/)
  expect(await squeezed(page, '[data-fingerprint]')).toEqual(
    [alice, bob, bob, alice].map(({ fingerprint }) => hex(fingerprint)),
  )
  expect(await verdicts(page)).toEqual(['holds', 'holds', 'holds'])
  expect(await keys(page)).toEqual(Array(2).fill(hex(known.key).slice(0, 16)))
  expect(await values(page, 'authenticated')).toMatchObject({
    'sig1 heard by Bob': hex(known.msgA.subarray(928)),
    'auth sent by Bob': hex(known.msgB.subarray(1088, 1120)),
    'key of Alice': hex(known.key),
  })
  await expectAccessible(page)
})

test('Mallory gets both keys of jarjar-simple, and is caught once it is signed', async () => {
  const page = await open(linkTo('jarjar-simple', 'bob', 'part=mallory'))
  const [ofAlice, withAlice, withBob, ofBob] = await keys(page)
  expect([withAlice, withBob]).toEqual([ofAlice, ofBob])
  expect(ofAlice).not.toBe(ofBob)
  expect((await values(page, 'mallory'))['offer sent by Alice']).toBe(
    hex(known.msgA.subarray(0, 928)),
  )
  await expectAccessible(page)

  await page.getByLabel('Unsigned').focus()
  await page.keyboard.press('ArrowRight')
  await page.getByText('Bob catches Mallory at sig1').waitFor()
  expect([await verdicts(page), await keys(page)]).toEqual([['fails'], ['none', 'none']])
  const [carried, recomputed] = await page.$$eval('[data-ticks]', (paths) =>
    paths.map((path) => path.getAttribute('d').match(/M[\d.]+/g)),
  )
  expect([carried.length, recomputed.length]).toEqual([30, 30])
  expect(carried).not.toEqual(recomputed)
})

test('each tactic fails at its own check, unless her key was pinned; on a dark phone', async () => {
  const page = await open(linkTo('ake', 'alice', 'part=mallory&mallory=replay'), PHONE)
  expect(await verdicts(page)).toEqual(['holds', 'holds', 'fails'])
  await expectAccessible(page)
  for (const tactic of ['answer', 'flip-auth']) {
    await choose(page, 'Mallory', tactic)
    expect([await verdicts(page), (await keys(page))[0]]).toEqual([['holds', 'fails'], 'none'])
  }
  expect(await page.locator('[data-changed=true]').getAttribute('data-field')).toBe('auth')

  await choose(page, 'Mallory', 'introduction')
  expect(await verdicts(page)).toEqual(['holds', 'holds', 'holds'])
  const [, pinnedAsBob, , pinnedAsAlice, hers] = await squeezed(page, '[data-fingerprint]')
  expect([pinnedAsBob, pinnedAsAlice]).toEqual([hers, hers])
})

test('stepping by keyboard shows each check in its turn, and the keys last', async () => {
  const page = await open(linkTo('ake', 'bob', 'beat=1'))
  await page.getByLabel('Next step').focus()
  const checks = []
  for (let beat = 1; beat < 6; beat++) {
    expect(await keys(page)).toEqual([])
    checks.push((await verdicts(page)).length)
    await page.keyboard.press('Enter')
  }
  expect(checks).toEqual([0, 0, 1, 1, 3])
  expect(await keys(page)).toHaveLength(2)
})

test('private runs keep their long-term keys, and their files hold no secret', async () => {
  const page = await open(linkTo('ake', 'bob'))
  await page.getByText('Private', { exact: true }).click()
  await page.getByText("Bob's key (fingerprint)").waitFor()
  const [pins, first] = [await squeezed(page, '[data-fingerprint]'), await keys(page)]
  await page.getByRole('button', { name: 'Run', exact: true }).click()
  await expect.poll(() => keys(page), { timeout: 20_000 }).not.toContain(first[0])
  expect(await squeezed(page, '[data-fingerprint]')).toEqual(pins)

  const buffer = await downloaded(page, page.getByLabel('Save run'))
  const file = JSON.parse(buffer)
  expect([file.coins, file.keyA, file.keyB]).toEqual([null, ...(await keys(page))])
  expect(hex(sha3(Buffer.from(file.publicKeys.bob, 'hex'))).slice(0, 16)).toBe(pins[1])
  await page.setInputFiles('input[type=file]', { name: 'run.json', mimeType: 'text/json', buffer })
  await page.getByText('From a file').waitFor()
  await settled(page)
  expect(await verdicts(page)).toEqual(['holds', 'holds', 'holds'])
})

test('the other views draw the exchange inside, and the F0 is refused by name', async () => {
  const page = await open(linkTo('ake', 'bob'))
  for (const view of ['NTT', 'Reconciliation', 'Samplers', 'Cycles']) {
    await page.getByRole('link', { name: view }).click()
    await settled(page)
    expect(await page.textContent('[data-run]')).toMatch(/jarjar-simple, signed.*ake run/)
    expect(await page.getByRole('alert').count(), view).toBe(0)
  }
  await page.getByText('shared-b').first().waitFor()
  await choose(page, 'Bob', 'virtual:f0')
  expect(await page.getByRole('alert').textContent()).toContain('virtual:f0 has no scheme "ake"')
})

test('the costs add up', async () => {
  const page = await open(linkTo('ake', 'bob', 'part=cost'))
  const totals = async (figure, unit) => {
    const sums = {}
    for (const row of await exportedRows(page, figure)) {
      expect(row[unit]).toBeGreaterThanOrEqual(0)
      sums[row.scheme] = (sums[row.scheme] ?? 0) + row[unit]
    }
    return sums
  }
  expect(await totals('ake-bytes', 'bytes')).toEqual({
    'jarjar-simple': 928 + 1088,
    ake: known.msgA.length + known.msgB.length,
  })
  const cycles = await totals('ake-cycles', 'cycles')
  expect(cycles['AKE paper']).toBe(3_900_854 + 5_333_723 + 1_124_200)
  expect(cycles.ake).toBeGreaterThan(4 * cycles['jarjar-simple'])
  expect((await totals('ake-ram', 'bytes')).ake).toBeLessThan(2 * 17_000)
  await expectAccessible(page)
})
