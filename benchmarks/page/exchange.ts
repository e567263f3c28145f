import type { Interaction } from './interaction.ts'

const hash = '#/exchange'

export const interactions: Interaction[] = [
  { name: 'Run', hash, click: (page) => page.getByRole('button', { name: 'Run', exact: true }) },
  { name: 'Next step', hash, click: (page) => page.getByLabel('Next step') },
  { name: 'Choose a value', hash, click: (page) => page.locator('[data-part="alice/s"]') },
  { name: 'Dark theme', hash, click: (page) => page.getByLabel(/^(Dark|Light)$/) },
  { name: 'Key bit', hash, drag: (page) => page.getByLabel('Key bit', { exact: true }) },
]
