/** The Exchange view's conversations, loaded into the lab's worker when they are first wanted. */
import { attack, type Tactic } from '#host/mallory/mallory.ts'
import { conversationIn, type Scene, sceneOf } from '#host/mallory/scene.ts'
import type { WasmPeer } from '#host/peers/wasm-peer.ts'
import type { Plan } from '#host/runs/parties.ts'
import type { Run } from '#host/runs/run.ts'

export const undisturbed = (onlooker: WasmPeer, run: Run): Scene =>
  sceneOf(onlooker.core, run, conversationIn(run), null)

export async function attacked(mallory: WasmPeer, plan: Plan, tactic: Tactic): Promise<Scene> {
  const { scheme, coins, alice, bob } = plan
  const setting = { scheme: scheme.name, coins, alice: alice.identity, bob: bob.identity }
  const conversation = await attack(plan, mallory, tactic)
  return sceneOf(mallory.core, setting, conversation, { ...conversation.mallory, tactic })
}
