import type { View } from '../../app/views.ts'

export const view: View = {
  path: 'ntt',
  title: 'NTT',
  question: 'How does the NTT multiply polynomials so quickly?',
  order: 2,
  load: () => import('./NttView.tsx'),
}
