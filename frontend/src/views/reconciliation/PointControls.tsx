import type { ReactElement } from 'react'
import { KEY_BITS, useKeyBit, useParam } from '../../state/params.ts'
import { Slider } from '../../ui/controls.tsx'
import { MAGNIFY, type Movable, type Source } from './points.ts'

/** The key bit, and where the points on show come from. */
export function PointControls({ points }: { points: Source | Movable }): ReactElement {
  const [bit, setBit] = useKeyBit()
  const movable = 'move' in points ? points : undefined
  function choose(next: number): void {
    setBit(next)
    movable?.followRun()
  }
  return (
    <div className="field">
      <Slider label="Key bit" value={bit} min={0} max={KEY_BITS - 1} onChange={choose} />
      <p className="origin" data-readout="Points">
        {points.origin}
      </p>
      {movable && (
        <button type="button" disabled={!movable.moved} onClick={movable.followRun}>
          Use the run's points
        </button>
      )}
    </div>
  )
}

export function MagnifyControl(): ReactElement {
  const [factor, setFactor] = useParam(MAGNIFY)
  return (
    <Slider
      label="Magnify the error"
      shown={factor === 1 ? 'true size' : `× ${factor}`}
      value={factor}
      min={0}
      max={16}
      onChange={setFactor}
    />
  )
}
