import { expect, test } from 'vitest'
import { knownAnswers, schemesOf2016 } from '../../core/tests/known-answers.ts'
import {
  column,
  expectAccessible,
  expectKnownPoly,
  expectWithheld,
  exported,
  exportedRows,
  KNOWN_RUN,
  keysShown,
  readout,
  settled,
  startDashboard,
} from './dashboard.ts'

const open = startDashboard()
const { key } = knownAnswers.newhope.cases[0]

test('the first screen is a finished exchange with the virtual board', async () => {
  const page = await open('')
  const [alice, bob] = await keysShown(page)
  expect(alice).toMatch(/^[0-9a-f]{64}$/)
  expect(bob).toBe(alice)
  expect(await page.textContent('[data-lane=bob]')).toMatch(/Virtual F4.*cycles, modelled/)
  await page.getByRole('button', { name: 'Run', exact: true }).click()
  await expect.poll(() => keysShown(page)).not.toContain(alice)
  await expectAccessible(page)
})

test('every value is that of the known run', async () => {
  const page = await open(`#/exchange?${KNOWN_RUN}&bit=37`)
  expect(await keysShown(page)).toEqual([key, key])
  const rows = await exportedRows(page, 'exchange')
  const symbols = {
    ...{ a_hat: 'a', s: 's', e: 'e', b_hat: 'b', v_prime: 'v′' },
    ...{ s1: 's′', e1: 'e′', e2: 'e″', u_hat: 'u', v: 'v', r: 'r' },
  }
  for (const [name, symbol] of Object.entries(symbols)) expectKnownPoly(name, column(rows, symbol))
  const group = [37, 293, 549, 805].map((index) => rows[index].v).join(', ')
  expect(await readout(page, "Bob's numbers for key bit 37")).toContain(group)
  expectKnownPoly('v_prime', column(await exportedRows(page, 'nearly-equal'), 'v′ (Alice)'))
})

test('stepping by keyboard makes each value in turn, and the keys last', async () => {
  const page = await open(`#/exchange?${KNOWN_RUN}&step=1`)
  const made = () =>
    page.$$eval('[data-when=now]', (parts) => parts.map((part) => part.dataset.part).join(' '))
  const order = []
  await page.getByLabel('Next step').focus()
  for (let step = 1; step < 12; step++) {
    expect(await keysShown(page)).toEqual([])
    order.push(await made())
    await page.keyboard.press('Enter')
  }
  expect(order).toEqual([
    ...['alice/a', 'alice/s alice/e', 'alice/b', 'msg-a', 'bob/s1 bob/e1 bob/e2', 'bob/u', 'bob/v'],
    ...['bob/hint', 'alice/received-hint msg-b', 'alice/v_prime', 'alice/bits bob/bits'],
  ])
  expect(await keysShown(page)).toEqual([key, key])
})

test('each scheme of 2016 runs with the F0 as Alice, on a dark phone', async () => {
  const page = await open('', { viewport: { width: 390, height: 844 }, colorScheme: 'dark' })
  await page.getByRole('button', { name: 'Settings' }).click()
  await page.getByLabel('Alice', { exact: true }).selectOption('virtual:f0')
  for (const scheme of schemesOf2016) {
    await page.getByLabel('Scheme').selectOption(scheme)
    await settled(page)
    expect(await page.textContent('[data-run]')).toContain(`Seeded ${scheme} run`)
    expect(await page.textContent('[data-part=verdict]')).toContain('Same key')
  }
  await expectAccessible(page)
})

test("a private run shows fingerprints, none of the board's secrets, and exports none of its own", async () => {
  const page = await open('')
  await page.getByText('Private', { exact: true }).click()
  await settled(page)
  const [alice, bob] = await keysShown(page)
  expect(alice).toMatch(/^[0-9a-f]{16}$/)
  expect(bob).toBe(alice)
  const unknown = page.locator('[data-part]', { hasText: 'unknown to' })
  expect(await unknown.evaluateAll((parts) => parts.map((part) => part.dataset.part))).toEqual(
    ['s1', 'e1', 'e2', 'v', 'bits'].map((name) => `bob/${name}`),
  )
  expect(await page.getByLabel('Value', { exact: true }).inputValue()).toBe('v_prime')
  for (const figure of ['exchange', 'value']) await expectWithheld(page, figure)
  await page.getByLabel('Value', { exact: true }).selectOption('b')
  expect(await exportedRows(page, 'value')).toHaveLength(1024)
  await expect.poll(() => page.url()).not.toContain('coins')
  await expectAccessible(page)
})

test.each(['exchange', 'nearly-equal'])('the figure %s exports as SVG and PNG', async (figure) => {
  const page = await open(`#/exchange?${KNOWN_RUN}`)
  const svg = (await exported(page, figure, 'SVG')).toString()
  expect(svg).toContain('Alice')
  expect(svg).not.toContain('var(--')
  const png = await exported(page, figure, 'PNG')
  expect(png.toString('latin1', 1, 4)).toBe('PNG')
  expect(png.readUInt32BE(16)).toBe(3 * Number(/width="(\d+)"/.exec(svg)[1]))
})
