import { runQuery } from '#host/runs/link.ts'
import type { Interaction } from './interaction.ts'

const hash = '#/exchange'
const browser = { name: 'wasm', origin: null, board: null }
const coins = { a: new Uint8Array(64).fill(1), b: new Uint8Array(32).fill(2) }
const run = { scheme: 'newhope1024cca', variant: 'tuned', alice: browser, bob: browser, coins }
const cca = `${hash}?${new URLSearchParams({ ...runQuery(run) })}`

export const interactions: Interaction[] = [
  { name: 'Run', hash, click: (page) => page.getByRole('button', { name: 'Run', exact: true }) },
  { name: 'Next step', hash, click: (page) => page.getByLabel('Next step') },
  { name: 'Choose a value', hash, click: (page) => page.locator('[data-part="alice/s"]') },
  { name: 'Dark theme', hash, click: (page) => page.getByLabel(/^(Dark|Light)$/) },
  { name: 'Key bit', hash, drag: (page) => page.getByLabel('Key bit', { exact: true }) },
  {
    name: 'Run a CCA scheme',
    hash: cca,
    click: (page) => page.getByRole('button', { name: 'Run', exact: true }),
  },
  { name: 'Tamper with u', hash: cca, click: (page) => page.getByLabel('u', { exact: true }) },
  { name: 'Bit to flip', hash: `${cca}&tamper=u`, drag: (page) => page.getByLabel('Bit to flip') },
]
