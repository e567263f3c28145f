import type { Workload } from '../bench/rounds.ts'
import { concatBytes } from '../bytes.ts'
import { LEVELS } from './levels.ts'

const MESSAGE_BYTES = 32

export const BLISS_WORKLOADS: readonly Workload[] = LEVELS.map(({ system }) => ({
  system,
  operations: ['keygen', 'sign', 'verify'],
  round({ run, random }) {
    const publicKey = run('keygen').output
    const message = random(MESSAGE_BYTES)
    const signature = run('sign', message).output
    const [valid] = run('verify', concatBytes(publicKey, signature, message)).output
    if (!valid) throw new Error(`${system} rejected its own signature.`)
  },
}))
