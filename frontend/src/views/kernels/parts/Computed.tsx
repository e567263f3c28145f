import { type ReactElement, type ReactNode, useCallback } from 'react'
import { messageOf } from '#host/errors.ts'
import { useComputed } from '../../../ui/hooks.ts'

interface Props<T> {
  /** Memoise this: it runs whenever it changes. */
  job(): Promise<T>
  /** The result may be one job behind, so draw from it alone. */
  children(result: T): ReactNode
}

/** Draws what a worker's job returns, or else why it failed. */
export function Computed<T>({ job, children }: Props<T>): ReactElement {
  const done = useComputed(
    useCallback(
      (): Promise<{ job: unknown } & ({ result: T } | { problem: string })> =>
        job().then(
          (result) => ({ job, result }),
          (error: unknown) => ({ job, problem: messageOf(error) }),
        ),
      [job],
    ),
  )
  return (
    <div className="view kernels" aria-busy={done?.job !== job}>
      {!done && <p className="panel kernels-waiting">Running the code…</p>}
      {done && 'result' in done && children(done.result)}
      {done && 'problem' in done && (
        <p className="panel" role="alert">
          {done.problem}
        </p>
      )}
    </div>
  )
}
