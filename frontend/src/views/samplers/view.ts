import type { View } from '../../app/views.ts'

export const view: View = {
  path: 'samplers',
  title: 'Samplers',
  question: 'How do random bits become noise, and how would you know if it went wrong?',
  order: 4,
  load: () => import('./SamplersView.tsx'),
}
