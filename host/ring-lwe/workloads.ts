import type { Workload } from '../bench/rounds.ts'
import { concatBytes } from '../bytes.ts'
import { blockBytes, SETS } from './sets.ts'

export const RING_LWE_WORKLOADS: readonly Workload[] = SETS.map((set) => ({
  system: set.system,
  operations: ['keygen', 'encrypt', 'decrypt'],
  leaks: true,
  round({ run, random }) {
    const publicKey = run('keygen', run('draw-a').output).output
    const ciphertext = run('encrypt', concatBytes(publicKey, random(blockBytes(set)))).output
    run('decrypt', ciphertext)
  },
}))
