/** The data behind the pictures, for export. */
import type { GroupMargins } from '#host/reconciliation/margins.ts'
import { leanOf, type Scene } from '#host/reconciliation/scene.ts'
import type { Decision, Vector } from '#wasm/core/groups.ts'
import type { Table } from '../../ui/export.ts'

/** One row for each coefficient of a group. A lone number holds for them all. */
export const groupTable = (d: number, columns: Record<string, Vector | number>): Table => [
  ['coordinate', ...Object.keys(columns)],
  ...Array.from({ length: d }, (_, j) => [
    j,
    ...Object.values(columns).map((column) => (typeof column === 'number' ? column : column[j])),
  ]),
]

export const sceneTable = ({ bob, alice, error, hint, plain, hinted }: Scene): Table =>
  groupTable(bob.length, {
    bob,
    alice,
    error,
    hint,
    'bob corrected': hinted.bob.point,
    'alice corrected': hinted.alice.point,
    'bob plain bit': plain.bob.bit,
    'alice plain bit': plain.alice.bit,
    'bob bit': hinted.bob.bit,
    'alice bit': hinted.alice.bit,
  })

/** One row for each group. What a private run hides is blank. */
export function marginsTable(groups: readonly GroupMargins[]): Table {
  const axes = [...groups[0].tail.keys()]
  const spread = (values?: Vector): (number | null)[] => axes.map((j) => values?.[j] ?? null)
  const outcome = (decision?: Decision): (number | null)[] =>
    decision ? [decision.bit, Math.abs(leanOf(decision))] : [null, null]
  return [
    [
      'group',
      ...['bob', 'alice', 'sent'].flatMap((name) => axes.map((j) => `${name} ${j}`)),
      ...['bob plain', 'alice plain', 'bob', 'alice'].flatMap((name) => [
        `${name} bit`,
        `${name} margin`,
      ]),
    ],
    ...groups.map(({ values, tail, plain, helped }, i) => [
      i,
      ...[values.bob, values.alice, tail].flatMap(spread),
      ...[plain.bob, plain.alice, helped.bob, helped.alice].flatMap(outcome),
    ]),
  ]
}
