import type { ReactElement } from 'react'
import type { Comparison } from '#host/bench/quoted.ts'
import { grouped } from '#host/peers/describe.ts'
import { OPERATIONS } from '#host/peers/peer.ts'
import { ROLE_IN } from '#host/runs/run.ts'
import { meanOf, type Tally } from './tally.ts'

const WHOSE = { keygen: "Alice's first step", encaps: "Bob's step", decaps: "Alice's last step" }

function against(cycles: number, theirs: number, { label }: Comparison): string {
  const ratio = theirs / cycles
  const words =
    ratio >= 1 ? `${ratio.toFixed(2)}× as fast as` : `${(1 / ratio).toFixed(2)}× as slow as`
  return `${words} the ${label}`
}

export function Headlines({ tally, best }: { tally: Tally; best?: Comparison }): ReactElement {
  const clockHz = tally.board.board?.clockHz ?? 0
  return (
    <div className="headlines">
      {OPERATIONS.map((op) => {
        const mean = meanOf(tally, op)
        return (
          <section key={op} className="panel" data-headline={op}>
            <h2 style={{ color: `var(--${ROLE_IN[op]})` }}>
              {op} <small>{WHOSE[op]}</small>
            </h2>
            <p>
              <strong>{grouped(mean)}</strong> cycles, {tally.board.origin}
            </p>
            <p className="caption">
              {((1000 * mean) / clockHz).toFixed(1)} ms at {clockHz / 1e6} MHz
            </p>
            {best && <p className="caption">{against(mean, best.cycles[op], best)}</p>}
          </section>
        )
      })}
    </div>
  )
}
