import { describeStep, isLeaky, laddersOf } from '#host/bench/ladder.ts'
import { comparisonsForRow } from '#host/bench/quoted.ts'
import type { Ladder } from '#host/profile/variants.ts'
import type { Table } from '../../../ui/export.ts'

/** Ours in the ladder's order, and then the papers'. */
export function ladderTable({ cpu, name, variants }: Ladder): Table {
  const ours = (laddersOf(variants).get(name) ?? []).map((rung) => {
    const { variant, cycles, size, conditions } = rung.row
    const leaks = isLeaky(rung.row) ? 'yes' : 'no'
    const bytes = [size?.flash ?? null, size?.ram ?? null]
    return [variant, cycles, ...bytes, leaks, describeStep(rung), 'modelled', conditions]
  })
  const others = comparisonsForRow(name, cpu).map(
    ({ label, cycles, origin, source, conditions }) => {
      return [label, cycles, null, null, null, null, origin, `${source}; ${conditions}`]
    },
  )
  const columns = ['cycles', 'flash bytes', 'RAM bytes', 'leaks', 'step', 'origin', 'conditions']
  return [['kernel', 'variant', ...columns], ...[...ours, ...others].map((row) => [name, ...row])]
}
