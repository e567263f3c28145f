import type { Locator, Page } from 'playwright-core'
import { button, chapter, type Interaction, labelled, opening } from './interaction.ts'

const at = (part: string): string => `#/kernels?part=${part}`
/** Straight-line code, with over a thousand lines. */
const LONG_CODE = at('code&a=m4:bit-reversal-1024:unrolled&b=m4:keccak-f:tuned')
const listing = (page: Page): Locator => page.locator('.kernels-listing').first()

export const interactions: Interaction[] = [
  opening('Kernels'),
  { name: 'Weigh the M0 variants', hash: at('variants'), click: labelled('M0') },
  { name: 'Choose a variant', hash: at('variants'), click: button('merged') },
  { name: 'Open the ladder', hash: at('variants'), click: chapter('Ladder') },
  { name: 'Analyse two NTTs of 1024', hash: at('variants'), click: chapter('A against B') },
  { name: 'Open the code', hash: at('layers'), click: button('Layer 4') },
  { name: 'Sort the code', hash: LONG_CODE, click: labelled('Dearest first') },
  { name: 'Scroll the code', hash: LONG_CODE, scroll: listing },
  { name: 'Open the accesses', hash: at('layers'), click: chapter('Accesses') },
  { name: 'Trace an exchange', hash: at('variants'), click: chapter('Flames') },
  { name: 'Zoom a flame graph', hash: at('flames&against=paper'), click: button('add_uniform') },
  { name: 'Map the RAM', hash: at('flames&cpu=m0'), click: chapter('RAM') },
  { name: 'Compile and analyse, first time', hash: at('own'), click: button('Analyse') },
  {
    name: 'From an edit to its result',
    hash: at('own'),
    first: button('C template'),
    click: button('Assembly template'),
  },
]
