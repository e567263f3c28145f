import type { Interaction } from './interaction.ts'

export const interactions: Interaction[] = [
  {
    name: 'Open the view',
    hash: '#/exchange',
    click: (page) => page.getByRole('link', { name: 'Cycles' }),
  },
  {
    name: 'Pause',
    hash: '#/cycles',
    click: (page) => page.getByRole('button', { name: /Pause|Stream/ }),
  },
]
