import type { View } from '../../app/views.ts'

export const view: View = {
  path: 'cycles',
  title: 'Cycles',
  question: 'How long does a small chip take, and where does the time go?',
  order: 5,
  load: () => import('./CyclesView.tsx'),
}
