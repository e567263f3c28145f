import { lazy, type ReactElement, Suspense } from 'react'
import type { ViewProps } from '../../app/views.ts'
import { Chapters } from '../../ui/Chapters.tsx'
import ExchangeView from './ExchangeView.tsx'

const Signed = lazy(() => import('./authentication/Signed.tsx'))
const InTheMiddle = lazy(() => import('./authentication/InTheMiddle.tsx'))
const Costs = lazy(() => import('./authentication/Costs.tsx'))

export default function Parts({ snapshot }: ViewProps): ReactElement {
  const parts = [
    { id: 'values', title: 'The exchange', Part: snapshot.run.publicKeys ? Signed : ExchangeView },
    { id: 'mallory', title: 'A man in the middle', Part: InTheMiddle },
    { id: 'cost', title: 'What signatures cost', Part: Costs },
  ]
  const chapters = parts.map(({ Part, ...chapter }) => ({
    ...chapter,
    content: (
      <Suspense fallback={<div aria-busy />}>
        <Part snapshot={snapshot} />
      </Suspense>
    ),
  }))
  return <Chapters chapters={chapters} />
}
