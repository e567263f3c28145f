import type { ReactElement } from 'react'
import type { ViewProps } from '../../../app/views.ts'
import { Protocol } from './Protocol.tsx'
import { SceneFigure } from './SceneFigure.tsx'
import { useScene } from './useScene.ts'

export default function Signed({ snapshot }: ViewProps): ReactElement {
  const { scene, problem, isStale } = useScene(snapshot, null)
  return (
    <>
      {problem && <p role="alert">{problem}</p>}
      {scene && <SceneFigure name="authenticated" scene={scene} />}
      {isStale && <div aria-busy hidden />}
      {scene && <Protocol />}
    </>
  )
}
