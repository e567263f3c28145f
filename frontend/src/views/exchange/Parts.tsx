import type { ReactElement } from 'react'
import type { View, ViewProps } from '../../app/views.ts'
import { Chapters } from '../../ui/Chapters.tsx'
import { useComputed } from '../../ui/hooks.ts'
import ExchangeView from './ExchangeView.tsx'

const signed = () => import('./authentication/Signed.tsx')
const inTheMiddle = () => import('./authentication/InTheMiddle.tsx')
const costs = () => import('./authentication/Costs.tsx')

/** Loads on first use. React's own `lazy` would hold its fallback for 300 ms. */
function Later({ load, snapshot }: ViewProps & Pick<View, 'load'>): ReactElement {
  const Part = useComputed(load)?.default
  return Part ? <Part snapshot={snapshot} /> : <div aria-busy />
}

export default function Parts({ snapshot }: ViewProps): ReactElement {
  const later = (load: View['load']): ReactElement => <Later load={load} snapshot={snapshot} />
  const first = snapshot.run.publicKeys ? later(signed) : <ExchangeView snapshot={snapshot} />
  return (
    <Chapters
      chapters={[
        { id: 'values', title: 'The exchange', content: first },
        { id: 'mallory', title: 'A man in the middle', content: later(inTheMiddle) },
        { id: 'cost', title: 'What signatures cost', content: later(costs) },
      ]}
    />
  )
}
