import type { View } from '../../app/views.ts'

export const view: View = {
  path: 'kernels',
  title: 'Kernels',
  question: 'Where does one kernel beat another, and is mine right?',
  order: 6,
  load: () => import('./KernelsView.tsx'),
}
