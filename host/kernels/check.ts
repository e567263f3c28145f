/** What `kernel --check` fails for. */
import { isTie } from '../bench/ladder.ts'
import { grouped } from '../peers/describe.ts'
import type { Baseline, Summary } from './summary.ts'
import { describeLeak, placed } from './wording.ts'

const KEPT = {
  direction: 'direction',
  ring: 'ring',
  root: 'root',
  factor: 'factor',
  input_order: 'order of the input',
  output_order: 'order of the output',
  order_digest: 'unnamed order',
} as const

function changesFrom(baseline: Baseline, now: Summary): string[] {
  for (const key of ['cpu', 'n', 'q'] as const) {
    const [was, is] = [baseline.conditions[key], now.conditions[key]]
    if (was !== is) return [`The baseline is for ${key} = ${was}, not ${is}`]
  }
  const changes = (Object.keys(KEPT) as (keyof typeof KEPT)[])
    .filter((key) => baseline[key] !== now[key])
    .map(
      (key) =>
        `The ${KEPT[key]} has changed from ${baseline[key] ?? 'none'} to ${now[key] ?? 'none'}`,
    )
  if (baseline.layers.length !== now.layers.length) {
    changes.push(`The layers have changed from ${baseline.layers.length} to ${now.layers.length}`)
  }
  if (
    now.cycles &&
    baseline.cycles &&
    now.cycles > baseline.cycles &&
    !isTie(now.cycles, baseline.cycles)
  ) {
    changes.push(`It is slower: ${grouped(now.cycles)} cycles, up from ${grouped(baseline.cycles)}`)
  }
  return changes
}

/** Empty if the kernel passes. An unnamed order passes only as a baseline has it. */
export function objectionsTo(summary: Summary, baseline?: Baseline): string[] {
  const { fault, violations, leaks, warnings } = summary
  const tolerated = ['no-twist', 'too-long', ...(baseline ? ['unnamed-order'] : [])]
  return [
    ...(fault ? [placed(fault.message, fault.place)] : []),
    ...violations.map(({ message, place }) => placed(message, place)),
    ...leaks.map(describeLeak),
    ...warnings.filter(({ kind }) => !tolerated.includes(kind)).map(({ message }) => message),
    ...(baseline ? changesFrom(baseline, summary) : []),
  ]
}
