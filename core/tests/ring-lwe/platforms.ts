/** Every place where the routines run, as a function from calls to `{ refusal, output }` results. */
import { afterAll } from 'vitest'
import { nodePeers } from '#host/node.ts'
import { RoutineRefusal } from '#wasm/core/routines.ts'
import { runNatively } from '../native-routines.ts'

export const peers = nodePeers('build')
afterAll(() => peers.close())
export const { core } = await peers.wasm()

const onPeer = (name, variant) => async (calls) => {
  const peer = await peers.get(name, variant)
  const results = []
  for (const call of calls) {
    try {
      results.push({ refusal: '', output: (await peer.run({ ...call, variant })).output })
    } catch (error) {
      if (!(error instanceof RoutineRefusal)) throw error
      results.push({ refusal: error.reason, output: new Uint8Array() })
    }
  }
  return results
}

export const natively = async (calls) =>
  runNatively(calls).map(({ refusal, output }) => ({ refusal, output }))

export const PLATFORMS = [
  ['natively', natively],
  ...['wasm', 'virtual:f4'].flatMap((name) =>
    core.variants.map((variant) => [`on ${name}, ${variant}`, onPeer(name, variant)]),
  ),
]
