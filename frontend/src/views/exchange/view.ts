import type { View } from '../../app/views.ts'

export const view: View = {
  path: 'exchange',
  title: 'Exchange',
  question: 'How do Alice and Bob get the same key while Eve hears everything?',
  order: 1,
  load: () => import('./Parts.tsx'),
}
