/** What the chapters on Ring-LWE encryption share, here and in the Samplers view. */
import './encryption.css'
import { TriangleAlert } from 'lucide-react'
import { type ReactElement, type ReactNode, useMemo } from 'react'
import { hex } from '#host/bytes.ts'
import { type ParameterSet, SETS, setNamed } from '#host/ring-lwe/sets.ts'
import { useBoardOptions, useChosenBoard } from '../../app/peer-options.ts'
import type { Target } from '../../lab/encryption.ts'
import type { Snapshot } from '../../lab/types.ts'
import { choiceParam, useParam } from '../../state/params.ts'
import { Segmented, Select } from '../../ui/controls.tsx'

const SET = choiceParam('set', ['p1', 'p2'])

export const useParameterSet = (): ParameterSet => setNamed(useParam(SET)[0])

/** The run's public seed, so that a link gives the same keys and noise. */
export const seedOf = ({ trace }: Snapshot): string => hex(trace.bytes.seed)

export function useTarget({ run: { variant } }: Snapshot): Target {
  const [board] = useChosenBoard()
  return useMemo(() => ({ board, variant }), [board, variant])
}

export const Exhibit = (): ReactElement => (
  <p className="badge secret exhibit">
    <TriangleAlert aria-hidden size={15} />
    An exhibit: it leaks by design
  </p>
)

export function SetControl(): ReactElement {
  const [name, choose] = useParam(SET)
  const options = SETS.map(({ name: value, title }) => ({ value, label: title }))
  return <Segmented label="Parameters" value={name} options={options} onChange={choose} />
}

export function BoardControl(): ReactElement {
  const [board, choose] = useChosenBoard()
  return <Select label="Board" value={board} options={useBoardOptions(board)} onChange={choose} />
}

interface FindingsProps {
  isBusy: boolean
  problem?: string
  children: ReactNode
}

/** A row of findings, or the reason that there are none. */
export const Findings = ({ isBusy, problem, children }: FindingsProps): ReactElement => (
  <div className="findings" aria-busy={isBusy}>
    {problem ? <p role="alert">{problem}</p> : children || <p>Working…</p>}
  </div>
)

interface FindingProps {
  name: string
  detail: string
  tone?: 'good' | 'bad'
  children: ReactNode
}

export const Finding = ({ name, detail, tone, children }: FindingProps): ReactElement => (
  <p data-finding={name} data-tone={tone}>
    <b>{children}</b>
    <small>{detail}</small>
  </p>
)
