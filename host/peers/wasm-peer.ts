import type { Core } from '#wasm/core/core.ts'
import type { RoutineCall } from '#wasm/core/routines.ts'
import { randomBytes } from '../bytes.ts'
import {
  checkCall,
  checkJob,
  type Job,
  type Operation,
  type Outcome,
  type Peer,
  type RoutineOutcome,
} from './peer.ts'

const NOTHING = new Uint8Array()

/** The C core in this process. */
export class WasmPeer implements Peer {
  readonly identity = { name: 'wasm', origin: null, board: null }
  readonly schemes: readonly string[]
  readonly systems: readonly string[]
  readonly variants: readonly string[]

  constructor(readonly core: Core) {
    this.schemes = core.schemes.map((scheme) => scheme.name)
    this.systems = core.routines.systems
    this.variants = core.variants
  }

  async perform(operation: Operation, job: Job, message: Uint8Array = NOTHING): Promise<Outcome> {
    checkJob(this, job)
    const { core } = this
    const { scheme, variant } = job
    const shown = (key: Uint8Array): Uint8Array => (job.coins ? key : core.fingerprint(key))

    if (operation === 'decaps') {
      const key = shown(core.decaps(scheme, message, { variant }))
      return { message: NOTHING, key, count: null, coins: null }
    }
    if (operation === 'keygen') {
      const coins = job.coins ?? randomBytes(scheme.bytes.coinsA)
      return { message: core.keygen(scheme, coins, { variant }), key: NOTHING, count: null, coins }
    }
    const coins = job.coins ?? randomBytes(scheme.bytes.coinsB)
    const { msgB, key } = core.encaps(scheme, message, coins, { variant })
    return { message: msgB, key: shown(key), count: null, coins }
  }

  async run(call: RoutineCall): Promise<RoutineOutcome> {
    checkCall(this, call)
    return { ...this.core.routines.run(call), count: null }
  }

  async close(): Promise<void> {}
}
