import { useCallback } from 'react'
import { messageOf } from '#host/errors.ts'
import type { Tactic } from '#host/mallory/mallory.ts'
import type { Scene } from '#host/mallory/scene.ts'
import { lab } from '../../../lab/client.ts'
import type { Snapshot } from '../../../lab/types.ts'
import { useComputed } from '../../../ui/hooks.ts'

/** A failure replaces the last scene, which would otherwise pass for the one asked for. */
export function useScene(
  { run, isFromFile }: Snapshot,
  tactic: Tactic | null,
): { scene?: Scene; problem?: string; isStale: boolean } {
  const result = useComputed(
    useCallback(
      () =>
        lab.scene(run, isFromFile, tactic).then(
          (scene) => ({ run, tactic, scene }),
          (error: unknown) => ({ run, tactic, problem: messageOf(error) }),
        ),
      [run, isFromFile, tactic],
    ),
  )
  return { ...result, isStale: result?.run !== run || result.tactic !== tactic }
}
