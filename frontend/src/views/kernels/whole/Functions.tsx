/** The figures beside a flame graph. `costs` has one map for each set that is shown. */
import type { ReactElement } from 'react'
import { isTie } from '#host/bench/ladder.ts'
import { grouped, plural } from '#host/peers/describe.ts'
import type { Operation } from '#host/peers/peer.ts'
import type { FunctionCost } from '#host/profile/calls.ts'
import { Readout } from '../../../ui/controls.tsx'
import { offset, percent } from '../../../ui/numbers.ts'
import type { Profiled } from '../worker.ts'

type Costs = readonly ReadonlyMap<string, FunctionCost>[]

const RANKED = 6

interface CardProps {
  name: string
  profiles: readonly Profiled[]
  costs: Costs
  operation: Operation
}

export function FunctionCard({ name, profiles, costs, operation }: CardProps): ReactElement {
  return (
    <div className="kernels-card">
      <h3>{name}</h3>
      {profiles.map(({ set, operations }, side) => {
        const cost = costs[side].get(name)
        const share = cost && percent(cost.cycles / operations[operation].tree.cycles, 1)
        return (
          <Readout key={set} label={`In ${set}`}>
            {cost ? grouped(cost.cycles) : 'No such function'}{' '}
            {cost && (
              <span className="kernels-small">
                cycles ({share}) in {plural(cost.calls, 'call')}
              </span>
            )}
          </Readout>
        )
      })}
    </div>
  )
}

/** For one set, each function's own cycles. For two, the gap in each that both call as often. */
function ranked([own, other]: Costs): [name: string, cycles: number][] {
  const [whole] = own.values()
  return [...own]
    .flatMap(([name, { cycles, ownCycles, calls }]): [string, number][] => {
      if (!other) return [[name, ownCycles]]
      const theirs = other.get(name)
      if (theirs?.calls !== calls || isTie(cycles, whole.cycles)) return []
      return isTie(cycles, theirs.cycles) ? [] : [[name, cycles - theirs.cycles]]
    })
    .sort((a, b) => Math.abs(b[1]) - Math.abs(a[1]))
    .slice(0, RANKED)
}

export function Ranking({
  costs,
  onPick,
}: {
  costs: Costs
  onPick(name: string): void
}): ReactElement {
  const isDifference = costs.length > 1
  return (
    <div className="kernels-ranking">
      <p className="kernels-small">
        {isDifference ? 'Largest differences, callees included' : 'Most cycles of their own'}
      </p>
      {ranked(costs).map(([name, cycles]) => (
        <button key={name} type="button" onClick={() => onPick(name)}>
          <span>{name}</span>
          <b>{isDifference ? offset(cycles) : grouped(cycles)}</b>
        </button>
      ))}
    </div>
  )
}
