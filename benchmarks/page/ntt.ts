import type { Locator, Page } from 'playwright-core'
import { chapter, type Interaction, labelled, opening } from './interaction.ts'

/** The small sizes are timed at their largest, which costs the most. */
const at = (part: string): string => `#/ntt?n=32&part=${part}`

const picture = (page: Page): Locator => page.getByRole('slider', { name: 'Entry' })

export const interactions: Interaction[] = [
  opening('NTT'),
  { name: 'Open the network', hash: at('roots'), click: chapter('Butterflies') },
  { name: 'Open the heat map', hash: at('roots'), click: chapter('Real size') },
  { name: 'Open the counts', hash: at('roots'), click: chapter('The saving') },
  { name: 'Size 32', hash: '#/ntt?part=inverse', click: labelled('32') },
  { name: 'Next layer', hash: at('butterflies'), click: labelled('Next layer') },
  {
    name: 'Choose a butterfly',
    hash: at('butterflies'),
    click: (page) => page.locator('[data-choice="70"] text'),
  },
  { name: 'Zoom to the numbers', hash: at('real'), click: labelled('64×') },
  { name: 'Skip a reduction', hash: at('overflow'), click: labelled('Layer 4: reduce') },
  { name: 'Edit a coefficient', hash: at('butterflies'), drag: labelled('Coefficient 5') },
  { name: 'Shift', hash: at('twist'), drag: labelled('Places to shift') },
  { name: 'Point at the heat map', hash: at('real'), drag: picture },
  { name: 'Pan the heat map', hash: at('real&zoom=64'), drag: labelled('Place') },
]
