import { type Interaction, opening } from './interaction.ts'

export const interactions: Interaction[] = [
  opening('Cycles'),
  {
    name: 'Pause',
    hash: '#/cycles',
    click: (page) => page.getByRole('button', { name: /Pause|Stream/ }),
  },
]
