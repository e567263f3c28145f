import { CircleCheck, CircleHelp, CircleX } from 'lucide-react'
import type { ReactElement, ReactNode } from 'react'
import { echoInWords, fitInWords, passes } from '#host/samplers/histogram.ts'
import type { Report } from '../../lab/sampling.ts'
import type { LiveCensus } from './useCensus.ts'

const ICONS = { pass: CircleCheck, fail: CircleX, none: CircleHelp }

interface VerdictProps {
  name: string
  test: { readonly p: number } | null
  verdict: string
  detail: string
}

export function Verdict({ name, test, verdict, detail }: VerdictProps): ReactElement {
  const outcome = test ? (passes(test) ? 'pass' : 'fail') : 'none'
  const Icon = ICONS[outcome]
  return (
    <p className="verdict" data-verdict={name} data-outcome={outcome}>
      <b>
        <Icon aria-hidden size={20} />
        {verdict}
      </b>
      <small>{detail}</small>
    </p>
  )
}

export const FitVerdict = ({ report: { fit } }: { report: Report }): ReactElement => (
  <Verdict name="fit" test={fit} {...fitInWords(fit)} />
)

export const EchoVerdict = ({ report: { echo } }: { report: Report }): ReactElement | null =>
  echo && <Verdict name="echo" test={echo} {...echoInWords(echo)} />

interface Props {
  census: LiveCensus
  children(report: Report): ReactNode
}

/** A row of findings, or the reason that there are none. */
export function Verdicts({
  census: { report, problem, isDrawing },
  children,
}: Props): ReactElement {
  return (
    <div className="sampler-verdicts" aria-busy={isDrawing} data-total={report?.total}>
      {problem && <p role="alert">{problem}</p>}
      {report && children(report)}
    </div>
  )
}
