import { button, type Interaction, labelled, opening } from './interaction.ts'

const at = (query: string): string => `#/samplers?${query}`

export const interactions: Interaction[] = [
  opening('Samplers'),
  { name: 'Next bit', hash: at('read=3'), click: labelled('Next bit') },
  { name: 'Sample', hash: at('part=bits'), drag: labelled('Sample') },
  { name: 'Next rejected word', hash: at('part=words'), click: button('Next rejected word') },
  { name: 'Word', hash: at('part=words'), drag: labelled('Word') },
  {
    name: 'Ten million binomial samples',
    hash: at('part=gaussian&size=7'),
    click: button('Live histogram'),
  },
  { name: 'Log axis', hash: at('part=histogram&size=7'), click: labelled('Log') },
  { name: 'Another k', hash: at('part=gaussian'), click: labelled('4') },
  { name: 'Reject the short row', hash: at('part=bias'), click: labelled('Rejected') },
  { name: 'Continue the stream', hash: at('part=repeat'), click: labelled('Continued') },
  { name: 'Another level of BLISS-B', hash: at('part=signature'), click: labelled('IV') },
]
