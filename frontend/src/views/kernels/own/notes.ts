/** What the compiler and the bench have to say about the lines of one source. */
import type { Diagnostic } from '#host/kernels/diagnostics.ts'
import type { Analysis, Place, SecretUse } from '#host/kernels/types.ts'
import { LEAK_NAMES } from '#host/meter/secrets.ts'
import type { Outcome } from './outcome.ts'

export interface Notes {
  readonly messages: readonly Diagnostic[]
  /** By line. */
  readonly cycles: ReadonlyMap<number, number>
}

/** One for each kind and line, where a line makes many instructions. */
const distinctLeaks = (leaks: readonly SecretUse[]): SecretUse[] =>
  [
    ...new Map(
      leaks
        .toReversed()
        .map((leak) => [
          `${leak.kind} ${leak.place.file} ${leak.place.line ?? leak.place.address}`,
          leak,
        ]),
    ).values(),
  ].reverse()

export const errorsIn = ({
  mistake,
  violations,
  leaks,
}: Analysis): { message: string; place: Place | null }[] => [
  ...(mistake ? [mistake] : []),
  ...violations,
  ...distinctLeaks(leaks).map(({ kind, place }) => ({
    message: `${LEAK_NAMES[kind]} depends on a secret`,
    place,
  })),
]

export function notesOn(name: string, { diagnostics, analysis }: Outcome): Notes {
  const isHere = ({ file }: Pick<Place, 'file'>): boolean => file?.split('/').at(-1) === name
  const findings = (analysis ? errorsIn(analysis) : []).flatMap(
    ({ place, message }): Diagnostic[] =>
      place
        ? [{ file: place.file, line: place.line, column: null, severity: 'error', message }]
        : [],
  )
  const cycles = new Map<number, number>()
  for (const { line, cycles: spent } of analysis?.listing.filter(isHere) ?? []) {
    if (line) cycles.set(line, (cycles.get(line) ?? 0) + spent)
  }
  return { messages: [...diagnostics, ...findings].filter(isHere), cycles }
}
