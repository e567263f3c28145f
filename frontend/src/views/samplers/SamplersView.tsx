import './samplers.css'
import type { ReactElement } from 'react'
import type { ViewProps } from '../../app/views.ts'
import { Chapters } from '../../ui/Chapters.tsx'
import { BitByBit } from './BitByBit.tsx'
import { Gaussian } from './Gaussian.tsx'
import { HiddenKey } from './HiddenKey.tsx'
import { KnuthYao } from './knuth-yao/KnuthYao.tsx'
import { LiveHistogram } from './LiveHistogram.tsx'
import { ModuloBias } from './ModuloBias.tsx'
import { RepeatedStream } from './RepeatedStream.tsx'
import { WordByWord } from './WordByWord.tsx'

export default function SamplersView(props: ViewProps): ReactElement {
  return (
    <Chapters
      chapters={[
        { id: 'bits', title: 'Bits to noise', content: <BitByBit {...props} /> },
        { id: 'words', title: 'Rejection', content: <WordByWord {...props} /> },
        { id: 'histogram', title: 'Live histogram', content: <LiveHistogram {...props} /> },
        { id: 'gaussian', title: 'Why not a Gaussian?', content: <Gaussian {...props} /> },
        { id: 'bias', title: 'Modulo bias', content: <ModuloBias {...props} /> },
        { id: 'repeat', title: 'Repeated stream', content: <RepeatedStream {...props} /> },
        { id: 'signature', title: 'Hiding a key', content: <HiddenKey {...props} /> },
        { id: 'knuth-yao', title: 'Knuth-Yao', content: <KnuthYao {...props} /> },
      ]}
    />
  )
}
