import type { View } from '../../app/views.ts'

export const view: View = {
  path: 'encryption',
  title: 'Encryption',
  question: 'Does an encrypted message come back whole, and what slips out?',
  order: 4.5,
  load: () => import('./EncryptionView.tsx'),
}
