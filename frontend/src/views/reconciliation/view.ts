import type { View } from '../../app/views.ts'

export const view: View = {
  path: 'reconciliation',
  title: 'Reconciliation',
  question: 'How do nearly equal numbers become exactly equal bits?',
  order: 3,
  load: () => import('./ReconciliationView.tsx'),
}
