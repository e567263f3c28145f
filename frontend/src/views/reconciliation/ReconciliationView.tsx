import type { ReactElement } from 'react'
import type { ViewProps } from '../../app/views.ts'
import { Chapters } from '../../ui/Chapters.tsx'
import { AllGroups } from './AllGroups.tsx'
import { Costs } from './Costs.tsx'
import { Dither } from './Dither.tsx'
import { FourDimensions } from './FourDimensions.tsx'
import { MoreNoise } from './MoreNoise.tsx'
import { OneDimension } from './OneDimension.tsx'
import { Simple } from './Simple.tsx'
import { TwoDimensions } from './TwoDimensions.tsx'

export default function ReconciliationView(props: ViewProps): ReactElement {
  return (
    <Chapters
      chapters={[
        { id: 'circle', title: 'One dimension', content: <OneDimension {...props} /> },
        { id: 'plane', title: 'Two dimensions', content: <TwoDimensions {...props} /> },
        { id: 'dither', title: 'The dither', content: <Dither /> },
        { id: 'four', title: 'Four dimensions', content: <FourDimensions {...props} /> },
        { id: 'groups', title: 'All 256 bits', content: <AllGroups {...props} /> },
        { id: 'noise', title: 'More noise', content: <MoreNoise {...props} /> },
        { id: 'simple', title: 'The Simple way', content: <Simple {...props} /> },
        { id: 'costs', title: 'Costs', content: <Costs {...props} /> },
      ]}
    />
  )
}
