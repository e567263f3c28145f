/** What the chapters on whole operations share. */
import type { Cpu } from '#host/meter/program.ts'
import { BOARDS, variantsOf } from '#host/peers/boards.ts'
import type { Snapshot } from '../../../lab/types.ts'
import { choiceParam, useParam } from '../../../state/params.ts'
import * as bench from '../client.ts'
import type { Profiled } from '../worker.ts'

export const SETS = [...new Set(BOARDS.flatMap(variantsOf))]
/** Blank follows the run. */
const SET = choiceParam('set', ['', ...SETS])

export function useSet({ run }: Snapshot): [string, (set: string) => void] {
  const [chosen, choose] = useParam(SET)
  const ofRun = SETS.includes(run.variant) ? run.variant : SETS[0]
  return [chosen || ofRun, (set) => choose(set === ofRun ? '' : set)]
}

/** A private run's coins stay out of it. Of ake, only the key exchange inside is traced. */
export const profileOf = ({ run, scheme }: Snapshot, cpu: Cpu, set: string): Promise<Profiled> =>
  bench.profile({
    cpu,
    set,
    scheme: scheme.name,
    coins: run.scheme === scheme.name ? run.coins : null,
  })
