import type { ReactElement } from 'react'
import type { Scheme } from '#wasm/core/scheme.ts'
import { Formula, More } from '../../ui/More.tsx'

function FujisakiOkamoto(): ReactElement {
  return (
    <>
      <p>
        Fujisaki and Okamoto's transform leaves Bob no choice but his bits <i>m</i>. With <i>H</i>{' '}
        for SHAKE-256 and <i>A</i> for Alice's message, he derives a pre-key, the seed of his noise
        and <i>d</i>:
      </p>
      <Formula>{String.raw`(K, z, d) = H(m, H(A)), \quad C = (\mathrm{Encrypt}(A, m, z), d)`}</Formula>
      <p>
        Alice decrypts <i>C</i>, and repeats that line to get <i>K</i>′ and <i>C</i>′. Her fallback{' '}
        <i>F</i> is 32 random bytes that never leave her. Her key is
      </p>
      <Formula>
        {String.raw`\begin{cases} H(K', H(C)) & \text{if } C' = C \\ H(F, H(C)) & \text{otherwise.} \end{cases}`}
      </Formula>
    </>
  )
}

export function Mathematics({ scheme: { n, q, k, family } }: { scheme: Scheme }): ReactElement {
  const spread = Math.round(Math.sqrt(2 * n * (k / 2) ** 2 + k / 2))
  return (
    <More title="The mathematics">
      <p>Every value is a polynomial in the ring</p>
      <Formula>{String.raw`R_q = \mathbb{Z}_{${q}}[X]\,/\,(X^{${n}} + 1).`}</Formula>
      <p>Multiplied out, Bob's result and Alice's share their one large term:</p>
      <Formula>{`v = bs' + e'' = ass' + es' + e''`}</Formula>
      <Formula>{`v' = us = ass' + e's`}</Formula>
      <p>
        What is left is made of small values alone, each with variance {k / 2}. So each coefficient
        of the difference has a standard deviation of only
      </p>
      <Formula>
        {String.raw`\sqrt{2 \cdot ${n} \cdot ${k / 2}^2 + ${k / 2}} \approx ${spread} \ll q.`}
      </Formula>
      <p>
        Eve sees <i>a</i> and <i>as</i> + <i>e</i>. Finding <i>s</i> from them is the Ring-LWE
        problem, for which no fast method is known, even on a quantum computer.
      </p>
      {family === 'nist-cca' && <FujisakiOkamoto />}
    </More>
  )
}
