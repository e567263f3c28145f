import { button, type Interaction, opening } from './interaction.ts'

const at = (query: string): string => `#/encryption?${query}`
const TREE = '#/samplers?part=knuth-yao'

export const interactions: Interaction[] = [
  opening('Encryption'),
  {
    name: 'Encrypt 512 bytes again',
    hash: at(`text=${'x'.repeat(512)}`),
    click: button('Encrypt again'),
  },
  { name: 'Find a failure', hash: at('text=x'), click: button('Find a failure') },
  {
    name: 'Coefficient',
    hash: at(`set=p2&text=${'x'.repeat(512)}`),
    drag: (page) => page.getByRole('slider', { name: 'Coefficient' }),
  },
  { name: 'Count failures', hash: at('part=message'), click: button('How often it fails') },
  {
    name: 'Time another stage',
    hash: at('part=leak'),
    click: (page) => page.getByLabel('Bit pool'),
  },
  { name: 'Walk down the tree', hash: TREE, click: button('Walk at random') },
]
