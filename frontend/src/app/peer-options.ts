import { BOARDS } from '#host/peers/boards.ts'
import { titleOf } from '#host/peers/describe.ts'
import { SERIAL } from '../lab/types.ts'
import { choiceParam, useParam } from '../state/params.ts'
import { useRun } from '../state/run.ts'
import { useSerial } from '../state/serial.ts'
import type { Option } from '../ui/controls.tsx'

export const BROWSER: Option<string> = { value: 'wasm', label: 'This browser' }

/** The boards on offer. A real one stays listed while it is `chosen`, even if it has gone. */
export function useBoardOptions(chosen: string): Option<string>[] {
  const real = useSerial((state) => state.board)
  const label = real ? titleOf(real) : 'Board (not connected)'
  return [
    ...BOARDS.map(({ id, title }) => ({ value: `virtual:${id}`, label: `Virtual ${title}` })),
    ...(real || chosen === SERIAL ? [{ value: SERIAL, label }] : []),
  ]
}

const TWINS = BOARDS.map(({ id }) => `virtual:${id}`)
/** Blank follows the run. */
const BOARD = choiceParam('board', ['', ...TWINS, SERIAL])

/** The board that a view puts to work: the run's, until the user chooses another. */
export function useChosenBoard(): [string, (name: string) => void] {
  const { alice, bob } = useRun((state) => state.settings)
  const [chosen, choose] = useParam(BOARD)
  const ofRun = [bob, alice].find((name) => name !== 'wasm') ?? TWINS[0]
  return [chosen || ofRun, (name) => choose(name === ofRun ? '' : name)]
}
