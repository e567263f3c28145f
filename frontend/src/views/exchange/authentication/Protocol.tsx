import type { ReactElement } from 'react'
import { Formula, More } from '../../../ui/More.tsx'

export function Protocol(): ReactElement {
  return (
    <More title="The protocol of ake">
      <p>Alice makes a jarjar-simple offer ke, and signs it with BLISS-B at level III:</p>
      <Formula>{String.raw`\mathit{sig}_1 = \mathrm{Sign}_A(\mathit{ke})`}</Formula>
      <p>
        Bob verifies that, and answers with c, which carries a fresh secret k. With SHA3-256 as H:
      </p>
      <Formula>
        {String.raw`\mathit{auth} = H(k, \mathit{ke}, \mathit{sig}_1, c), \quad \mathit{sig}_2 = \mathrm{Sign}_B(c, \mathit{auth})`}
      </Formula>
      <p>Alice verifies sig2, recovers k, and recomputes auth. Both then take</p>
      <Formula>
        {String.raw`\mathit{key} = H(k, \mathit{ke}, \mathit{sig}_1, c, \mathit{auth}, \mathit{sig}_2).`}
      </Formula>
      <p>
        A signature holds a challenge: 30 places out of 512, picked by a hash. The verifier works
        them out again from the message, the rest of the signature and the pinned key. Any change to
        those gives unrelated places.
      </p>
      <p>
        Nothing in the offer is Bob's, so an old offer can be replayed to him. The replayer cannot
        compute the key, but Bob learns that Alice is there only when she uses it.
      </p>
    </More>
  )
}
