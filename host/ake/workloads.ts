import type { Workload } from '../bench/rounds.ts'
import { sameBytes } from '../bytes.ts'
import { AKE, AKE_STEPS } from './protocol.ts'

/** One peer plays both roles, so it pins its own key. The work is the same as for another's. */
export const AKE_WORKLOAD: Workload = {
  system: AKE,
  operations: Object.values(AKE_STEPS),
  round({ run }) {
    run('pin', run('identity').output)
    const bob = run(AKE_STEPS.encaps, run(AKE_STEPS.keygen).output)
    const alice = run(AKE_STEPS.decaps, bob.output)
    if (!sameBytes(alice.key, bob.key)) throw new Error('The two sides of ake got different keys.')
  },
}
