import './kernels.css'
import type { ReactElement } from 'react'
import type { ViewProps } from '../../app/views.ts'
import { Chapters } from '../../ui/Chapters.tsx'
import * as bench from './client.ts'
import { TradeOffs } from './ours/TradeOffs.tsx'
import { Waterfall } from './ours/Waterfall.tsx'
import { Own } from './own/Own.tsx'
import { Accesses } from './pair/Accesses.tsx'
import { ConstantTime } from './pair/ConstantTime.tsx'
import type { Catalogue, PairProps } from './pair/contenders.ts'
import { Layers } from './pair/Layers.tsx'
import { Listings } from './pair/Listings.tsx'
import { Ranges } from './pair/Ranges.tsx'
import { WithPair } from './pair/WithPair.tsx'
import { Computed } from './parts/Computed.tsx'
import { Flames } from './whole/Flames.tsx'
import { Ram } from './whole/Ram.tsx'

const ofOurs = (Part: (props: { catalogue: Catalogue }) => ReactElement): ReactElement => (
  <Computed job={bench.catalogue}>{(catalogue) => <Part catalogue={catalogue} />}</Computed>
)

const ofPair = (Part: (props: PairProps) => ReactElement): ReactElement => (
  <Computed job={bench.catalogue}>
    {(catalogue) => <WithPair catalogue={catalogue}>{(pair) => <Part pair={pair} />}</WithPair>}
  </Computed>
)

export default function KernelsView({ snapshot }: ViewProps): ReactElement {
  return (
    <Chapters
      chapters={[
        { id: 'variants', title: 'Variants', content: ofOurs(TradeOffs) },
        { id: 'ladder', title: 'Ladder', content: ofOurs(Waterfall) },
        { id: 'layers', title: 'A against B', content: ofPair(Layers) },
        { id: 'code', title: 'Code', content: ofPair(Listings) },
        { id: 'memory', title: 'Accesses', content: ofPair(Accesses) },
        { id: 'ranges', title: 'Ranges', content: ofPair(Ranges) },
        { id: 'timing', title: 'Constant time', content: ofPair(ConstantTime) },
        { id: 'flames', title: 'Flames', content: <Flames snapshot={snapshot} /> },
        { id: 'ram', title: 'RAM', content: <Ram snapshot={snapshot} /> },
        { id: 'own', title: 'Your own', content: <Own /> },
      ]}
    />
  )
}
