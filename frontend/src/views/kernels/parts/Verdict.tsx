import { Check, Minus, X } from 'lucide-react'
import type { ReactElement } from 'react'
import type { Analysis } from '#host/kernels/types.ts'

function Badge({ passes, words }: { passes: boolean | null; words: string[] }): ReactElement {
  const index = [true, false, null].indexOf(passes)
  const Icon = [Check, X, Minus][index]
  return (
    <span className="badge" data-passes={passes}>
      <Icon aria-hidden size="1em" strokeWidth={3} />
      {words[index]}
    </span>
  )
}

export function Badges({ analysis }: { analysis: Analysis }): ReactElement {
  return (
    <span className="badges" data-verdict>
      <Badge passes={analysis.correct} words={['Correct', 'Wrong', 'Not tested as an NTT']} />
      <Badge
        passes={analysis.constantTime}
        words={['Constant time', 'Not constant time', 'Timing not checked']}
      />
    </span>
  )
}
