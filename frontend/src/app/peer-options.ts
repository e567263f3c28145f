import { BOARDS } from '#host/peers/boards.ts'
import { titleOf } from '#host/peers/describe.ts'
import { SERIAL } from '../lab/types.ts'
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
