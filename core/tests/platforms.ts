/** Every place where the routines run, as a function from calls to `{ refusal, output, key }`. */
import { afterAll } from 'vitest'
import { nodePeers } from '#host/node.ts'
import { RoutineRefusal } from '#wasm/core/routines.ts'
import { runNatively } from './native-routines.ts'

export const peers = nodePeers('build')
afterAll(() => peers.close())
export const { core } = await peers.wasm()

export const onPeer = (name, variant) => async (calls) => {
  const peer = await peers.get(name, variant)
  const results = []
  for (const call of calls) {
    try {
      const { output, key } = await peer.run({ ...call, variant })
      results.push({ refusal: '', output, key })
    } catch (error) {
      if (!(error instanceof RoutineRefusal)) throw error
      results.push({ refusal: error.reason, output: new Uint8Array(), key: new Uint8Array() })
    }
  }
  return results
}

export const natively = async (calls) => runNatively(calls)

export const PLATFORMS = [
  ['natively', natively],
  ...['wasm', 'virtual:f4'].flatMap((name) =>
    core.variants.map((variant) => [`on ${name}, ${variant}`, onPeer(name, variant)]),
  ),
]
