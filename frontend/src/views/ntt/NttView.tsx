import type { ReactElement } from 'react'
import type { ViewProps } from '../../app/views.ts'
import { Chapters } from '../../ui/Chapters.tsx'
import { Costs } from './real/Costs.tsx'
import { Overflow } from './real/Overflow.tsx'
import { RealSize } from './real/RealSize.tsx'
import { BitReversal } from './toy/BitReversal.tsx'
import { Butterflies } from './toy/Butterflies.tsx'
import { Multiply } from './toy/Multiply.tsx'
import { Roots } from './toy/Roots.tsx'
import { RoundTrip } from './toy/RoundTrip.tsx'
import { Twist } from './toy/Twist.tsx'

/** Each chapter stands alone, so a lesson can embed it. */
export default function NttView({ snapshot }: ViewProps): ReactElement {
  return (
    <Chapters
      chapters={[
        { id: 'multiply', title: 'Multiply', content: <Multiply /> },
        { id: 'roots', title: 'Roots', content: <Roots /> },
        { id: 'butterflies', title: 'Butterflies', content: <Butterflies /> },
        { id: 'inverse', title: 'And back', content: <RoundTrip /> },
        { id: 'reversal', title: 'Bit reversal', content: <BitReversal /> },
        { id: 'twist', title: 'The twist', content: <Twist /> },
        { id: 'real', title: 'Real size', content: <RealSize snapshot={snapshot} /> },
        { id: 'cost', title: 'The saving', content: <Costs snapshot={snapshot} /> },
        { id: 'overflow', title: 'Overflow', content: <Overflow snapshot={snapshot} /> },
      ]}
    />
  )
}
