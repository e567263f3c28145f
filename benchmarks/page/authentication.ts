import type { Interaction } from './interaction.ts'

const hash = '#/exchange?part=mallory'

export const interactions: Interaction[] = [
  {
    name: 'Put Mallory in the middle',
    hash: '#/exchange',
    click: (page) => page.getByRole('button', { name: 'A man in the middle' }).first(),
  },
  { name: 'Next step', hash, click: (page) => page.getByLabel('Next step') },
  { name: 'Sign the messages', hash, click: (page) => page.getByLabel('Signed (ake)') },
  {
    name: 'Open the costs',
    hash,
    click: (page) => page.getByRole('button', { name: 'What signatures cost' }).first(),
  },
]
