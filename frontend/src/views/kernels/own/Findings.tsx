/** What is wrong with a kernel and where, and what it computes. */
import type { ReactElement, ReactNode } from 'react'
import { describeRange } from '#host/kernels/request.ts'
import type { Analysis, Mistake, Place, Range } from '#host/kernels/types.ts'
import { describeFactor, describePlace } from '#host/kernels/wording.ts'
import { grouped } from '#host/peers/describe.ts'
import { declare } from './draft.ts'
import { errorsIn } from './notes.ts'

const SHOWN = 6

export interface Finding {
  readonly message: string
  readonly where: string
  readonly isError: boolean
  go?(): void
}

export function FindingList({ findings }: { findings: readonly Finding[] }): ReactElement | null {
  const distinct = new Map(findings.map((finding) => [finding.message + finding.where, finding]))
  if (distinct.size === 0) return null
  return (
    <ul className="kernels-places" data-findings>
      {[...distinct].map(([key, { message, where, isError, go }]) => (
        <li key={key}>
          <button type="button" aria-disabled={!go} onClick={go}>
            <b className={isError ? 'kernels-bad' : undefined}>{message}</b>
            <span>{where}</span>
          </button>
        </li>
      ))}
    </ul>
  )
}

export function findingsIn(analysis: Analysis, goTo: (place: Place) => () => void): Finding[] {
  return [
    ...errorsIn(analysis).map(({ message, place }) => {
      return {
        message,
        isError: true,
        where: place ? describePlace(place) : '',
        go: place ? goTo(place) : undefined,
      }
    }),
    ...analysis.warnings.map(({ message }) => ({ message, isError: false, where: '' })),
  ]
}

const rangeButton = (range: Range): ReactElement => (
  <button
    key={describeRange(range)}
    type="button"
    title="Declare this range"
    onClick={() => declare({ range: describeRange(range) })}
  >
    {describeRange(range)}
  </button>
)

function mistakeTerms({
  kind,
  input,
  output,
  layer,
  index,
  passingRanges,
}: Mistake): [string, ReactNode][] {
  const entries = input
    .slice(0, SHOWN)
    .map((entry) => `[${entry.index}]\u00a0=\u00a0${entry.value}`)
  const rest = input.length > SHOWN ? `, and ${input.length - SHOWN} more in the JSON` : ''
  const passing =
    passingRanges.length > 0 ? passingRanges.map(rangeButton) : 'None of the usual ones'
  return [
    ['Goes wrong', layer && `In layer ${layer}${index === null ? '' : `, at index ${index}`}`],
    ['Failing input', entries.length > 0 && entries.join(', ') + rest],
    [
      'Wrong output',
      output && `[${output.index}] is ${output.actual}, and should be ${output.expected} mod q`,
    ],
    ['Ranges that pass', kind === 'overflow' && passing],
  ]
}

function conventionTerms({
  convention,
  width,
  tests,
  outputRange,
}: Analysis): [string, ReactNode][] {
  if (!convention) return []
  const { direction, ring, layers, root, inputOrder, outputOrder } = convention
  const tried = `${grouped(tests.random)} random, ${grouped(tests.extreme)} extreme, ${grouped(tests.search)} searched`
  return [
    ['Transform', `The ${direction} ${ring} NTT, ${layers} layers, ${width} bits`],
    ['Root, factor', `${root}, ${describeFactor(convention)}`],
    ['Order', `From ${inputOrder} to ${outputOrder}`],
    ['Outputs', outputRange && describeRange(outputRange)],
    ['Inputs tried', tried],
  ]
}

export function Terms({ analysis }: { analysis: Analysis }): ReactElement {
  const terms = [
    ...(analysis.mistake ? mistakeTerms(analysis.mistake) : []),
    ...conventionTerms(analysis),
  ]
  return (
    <dl className="kernels-terms">
      {terms.map(
        ([term, meaning]) =>
          meaning && (
            <div key={term}>
              <dt>{term}</dt>
              <dd data-readout={term}>{meaning}</dd>
            </div>
          ),
      )}
    </dl>
  )
}
