/** Which of the run's transforms the real-size chapters show. */
import { type ReactElement, useMemo } from 'react'
import { type RunTransform, TRANSFORM_NAMES, transformsIn } from '#host/ntt/run.ts'
import type { ViewProps } from '../../../app/views.ts'
import type { Snapshot } from '../../../lab/types.ts'
import { choiceParam, useParam } from '../../../state/params.ts'
import { Select } from '../../../ui/controls.tsx'

const TRANSFORM = choiceParam('transform', TRANSFORM_NAMES)

/** The chosen one, or the first that is known if a private run hides it. */
export function useRunTransform({ trace }: Snapshot): RunTransform {
  const [name] = useParam(TRANSFORM)
  return useMemo(() => {
    const known = transformsIn(trace)
    return known.find((each) => each.name === name) ?? known[0]
  }, [trace, name])
}

export function TransformControl({ snapshot }: ViewProps): ReactElement {
  const [, choose] = useParam(TRANSFORM)
  return (
    <div className="ntt-whole">
      <Select
        label={snapshot.run.coins ? 'Transform of this run' : 'Transform known to this page'}
        value={useRunTransform(snapshot).name}
        options={transformsIn(snapshot.trace).map(({ name, title }) => ({
          value: name,
          label: title,
        }))}
        onChange={choose}
      />
    </div>
  )
}
