import type { Locator, Page } from 'playwright-core'
import { button, type Interaction, opening } from './interaction.ts'

const at = (part: string): string => `#/reconciliation?part=${part}`
const slider = (name: string) => (page: Page) => page.getByRole('slider', { name, exact: true })
const margins = (page: Page): Locator => page.locator('[data-margins]').last()

const CHAPTERS = ['Four dimensions', 'All 256 bits', 'More noise', 'Costs']

export const interactions: Interaction[] = [
  opening('Reconciliation'),
  ...CHAPTERS.map((name) => ({ name: `Open "${name}"`, hash: at('circle'), click: button(name) })),
  { name: 'Toss the dither', hash: at('dither'), click: (page) => page.getByLabel('Coin toss') },
  { name: 'Open a group', hash: at('groups'), click: margins },
  {
    name: 'Alice on the circle',
    hash: at('circle'),
    drag: slider("Alice's number, with the hint"),
  },
  { name: 'Bob on the plane', hash: at('plane'), drag: slider("Bob's point") },
  { name: 'Turn the 24-cell', hash: at('four'), drag: slider('Turn the 24-cell') },
  { name: 'Key bit, in four dimensions', hash: at('four'), drag: slider('Key bit') },
  { name: 'Key bit, among all groups', hash: at('groups'), drag: slider('Key bit') },
  { name: 'Noise', hash: at('noise'), drag: slider('Noise') },
]
