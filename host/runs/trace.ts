/** A run's intermediates, recomputed by the core from the coins that this side knows. */
import type { Core } from '#wasm/core/core.ts'
import { emptyTrace, type Trace } from '#wasm/core/trace.ts'
import { unsigned } from '../ake/protocol.ts'
import type { KnownCoins, Run } from './run.ts'

/** What anyone can read off the two messages. */
const PUBLIC_FROM_MSG_A = ['a_hat']
const PUBLIC_FROM_MSG_B = ['r', 'c_compressed', 'c_prime']

const TAG_OF_E = 1
const BLOCK_BYTES = 64

/** Values that depend on unknown coins are absent. */
export function traceRun(core: Core, run: Run, known: KnownCoins): Trace {
  const { scheme, msgA, msgB } = unsigned(core, run)
  // With stand-in coins the core still unpacks each message; only those values are kept.
  const [alice, bob] = [emptyTrace(), emptyTrace()]
  core.keygen(scheme, known.a ?? new Uint8Array(scheme.bytes.coinsA), { trace: alice })
  core.decaps(scheme, msgB, { trace: alice })
  core.encaps(scheme, msgA, known.b ?? new Uint8Array(scheme.bytes.coinsB), { trace: bob })

  const trace = emptyTrace()
  for (const [side, isKnown, publicNames] of [
    [alice, known.a, PUBLIC_FROM_MSG_B],
    [bob, known.b, PUBLIC_FROM_MSG_A],
  ] as const) {
    for (const [name, values] of Object.entries(side.polys)) {
      if (isKnown ? name !== 'received' : publicNames.includes(name)) trace.polys[name] = values
    }
    if (isKnown) {
      Object.assign(trace.bytes, side.bytes)
      Object.assign(trace.layers, side.layers)
    }
  }
  if (known.a) {
    const stream = core.noiseStream(scheme, alice.bytes.noise_seed_a, TAG_OF_E)
    trace.bytes.stream_e_first_block = stream.slice(0, BLOCK_BYTES)
  }
  trace.bytes.seed = bob.bytes.seed
  trace.polys.b_hat = bob.polys.received
  trace.polys.u_hat = alice.polys.received
  return trace
}
