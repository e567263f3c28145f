/** The bars of the three costs. */
import type { Round } from '#host/ake/costs.ts'
import { BUFFER_BYTES } from '#host/ake/memory.ts'
import { AKE, AKE_STEPS, FIELDS, INNER_SCHEME } from '#host/ake/protocol.ts'
import { comparisonsForRow } from '#host/bench/quoted.ts'
import { OPERATIONS, type Operation } from '#host/peers/peer.ts'
import { ROLE_IN } from '#host/runs/run.ts'
import { type Bar, type Group, totalOf } from './Bars.tsx'
import { COLOURS, NAMES } from './story.ts'

const TITLES = { keygen: "Alice's first step", encaps: "Bob's step", decaps: "Alice's last step" }

const series = (index: number): string => `var(--series-${index})`

export const FILLS = {
  cycles: {
    'key exchange': series(0),
    signing: series(1),
    verifying: series(2),
    'the rest: two hashes': series(4),
    'quoted from the paper': 'var(--line)',
  },
  bytes: { 'key exchange': series(0), auth: series(4), signature: series(1) },
  ram: { 'keys and message': series(3), stack: series(5) },
}

function pair(plain: Bar['parts'], signed: Bar['parts']): Bar[] {
  const bars = [
    { label: INNER_SCHEME, parts: plain },
    { label: AKE, parts: signed },
  ]
  return [bars[0], { ...bars[1], remark: `${(totalOf(bars[1]) / totalOf(bars[0])).toFixed(1)}×` }]
}

export function cyclesIn(rounds: readonly Round[]): Group[] {
  const mean = (of: (round: Round) => number): number =>
    rounds.reduce((sum, round) => sum + of(round), 0) / rounds.length
  return OPERATIONS.map((step) => {
    const plain = { 'key exchange': mean((round) => round.plain[step].cycles) }
    const signing = mean((round) => round.signing[step])
    const verifying = mean((round) => round.verifying[step])
    const rest =
      mean((round) => round.signed[step].cycles) - plain['key exchange'] - signing - verifying
    const quoted = comparisonsForRow(`${AKE}/${AKE_STEPS[step]}`, 'm4').map(
      ({ label, cycles }) => ({
        label,
        parts: { 'quoted from the paper': cycles },
      }),
    )
    const signed = { ...plain, signing, verifying, 'the rest: two hashes': rest }
    return {
      title: TITLES[step],
      colour: COLOURS[ROLE_IN[step]],
      bars: [...pair(plain, signed), ...quoted],
    }
  })
}

const [offer, answer] = [FIELDS.ke, FIELDS.c].map(({ bytes }) => ({ 'key exchange': bytes }))

export const BYTES: Group[] = [
  {
    title: 'Alice sends',
    colour: COLOURS.alice,
    bars: pair(offer, { ...offer, signature: FIELDS.sig1.bytes }),
  },
  {
    title: 'Bob sends',
    colour: COLOURS.bob,
    bars: pair(answer, { ...answer, auth: FIELDS.auth.bytes, signature: FIELDS.sig2.bytes }),
  },
]

/** Each side's dearest step. */
export function ramIn([{ plain, signed }]: readonly Round[]): Group[] {
  return (['alice', 'bob'] as const).map((role) => {
    const peak = (costs: Round['plain'], buffers: Record<Operation, number>): Bar['parts'] =>
      OPERATIONS.filter((step) => ROLE_IN[step] === role)
        .map((step) => ({ 'keys and message': buffers[step], stack: costs[step].stack }))
        .reduce((a, b) => (totalOf({ parts: a }) < totalOf({ parts: b }) ? b : a))
    const bars = pair(peak(plain, BUFFER_BYTES[INNER_SCHEME]), peak(signed, BUFFER_BYTES[AKE]))
    return { title: NAMES[role], colour: COLOURS[role], bars }
  })
}
