import './cycles.css'
import { Pause, Play } from 'lucide-react'
import { type ReactElement, useState } from 'react'
import { comparisonsFor } from '#host/bench/quoted.ts'
import { BOARDS } from '#host/peers/boards.ts'
import { conditionsOf, plural } from '#host/peers/describe.ts'
import { useBoardOptions } from '../../app/peer-options.ts'
import type { ViewProps } from '../../app/views.ts'
import { SERIAL } from '../../lab/types.ts'
import { choiceParam, useParam } from '../../state/params.ts'
import { useRun } from '../../state/run.ts'
import { Select } from '../../ui/controls.tsx'
import { BesidePapers } from './BesidePapers.tsx'
import { Breakdown } from './Breakdown.tsx'
import { Headlines } from './Headlines.tsx'
import { LivePlot } from './LivePlot.tsx'
import { useStream } from './useStream.ts'

const TWINS = BOARDS.map(({ id }) => `virtual:${id}`)
/** Blank follows the run. */
const BOARD = choiceParam('board', ['', ...TWINS, SERIAL])

export default function CyclesView({ snapshot: { run } }: ViewProps): ReactElement {
  const { alice, bob } = useRun((state) => state.settings)
  const [chosen, choose] = useParam(BOARD)
  const [isRunning, setRunning] = useState(!matchMedia('(prefers-reduced-motion: reduce)').matches)
  const ofRun = [bob, alice].find((name) => name !== 'wasm') ?? TWINS[0]
  const board = chosen || ofRun
  const job = {
    scheme: run.scheme,
    variant: run.variant,
    mode: run.coins ? 'seeded' : 'private',
  } as const
  const Icon = isRunning ? Pause : Play

  const { tally, problem } = useStream(board, job, isRunning)
  const cpu = BOARDS.find(({ id }) => id === tally?.board.board?.id)?.cpu
  const comparisons = comparisonsFor(job.scheme, cpu ?? '')
  return (
    <>
      <div className="stream-bar">
        <Select
          label="Board"
          value={board}
          options={useBoardOptions(board)}
          onChange={(name) => choose(name === ofRun ? '' : name)}
        />
        <button type="button" onClick={() => setRunning(!isRunning)}>
          <Icon aria-hidden size={16} />
          {isRunning ? 'Pause' : 'Stream'}
        </button>
        {problem && <p role="alert">{problem}</p>}
        {tally && !problem && (
          <p className="caption">
            <b data-exchanges>{plural(2 * tally.count, 'exchange')}</b>, all with equal keys.{' '}
            {conditionsOf(tally.board)}
          </p>
        )}
      </div>
      {tally?.board.origin && (
        <>
          <Headlines tally={tally} best={comparisons[0]} />
          <LivePlot tally={tally} />
          <BesidePapers tally={tally} variant={job.variant} comparisons={comparisons} />
          <Breakdown tally={tally} />
        </>
      )}
    </>
  )
}
