/** Where the diagram's parts go: three lanes side by side, or one column in order of time. */
import type { Role } from '#host/runs/run.ts'
import type { PolyName } from './story.ts'

export interface Box {
  readonly x: number
  readonly y: number
  readonly width: number
  readonly height: number
}

export type TileName = PolyName | 'received-hint' | 'check' | 'bits' | 'key'

export interface Layout {
  readonly height: number
  readonly isColumn: boolean
  readonly lanes: readonly (Box & { role: Role })[]
  readonly tiles: readonly (Box & { role: Role; name: TileName })[]
  readonly eve: Box
  readonly msgA: Box
  readonly msgB: Box
  readonly verdict: Box
}

const ROWS: Record<Role, TileName[][]> = {
  alice: [
    ['a', 's', 'e', 'b'],
    ['v_prime', 'received-hint'],
    ['bits', 'key'],
  ],
  bob: [
    ['s1', 'e1', 'e2', 'u'],
    ['v', 'hint'],
    ['bits', 'key'],
  ],
}
const LONG_TILES: TileName[] = ['v', 'v_prime', 'key']

const aliceRows = (checks: boolean): TileName[][] =>
  checks ? ROWS.alice.with(1, [...ROWS.alice[1], 'check']) : ROWS.alice

/** With four columns a long tile takes three. Alice's check takes one of v′'s, or adds one. */
function spanOf(name: TileName, names: TileName[], columns: number): number {
  if (name === 'v_prime' && names.includes('check')) return 2
  return columns === 4 && LONG_TILES.includes(name) ? 3 : 1
}

const LANES_FROM_WIDTH = 1120
const HEADING = 54
const GAP = 8
const PAD = 10

/** Fills a lane row by row. */
function fill(
  role: Role,
  names: TileName[],
  lane: Omit<Box, 'height'>,
  columns: number,
  tall: number,
) {
  const pitch = (lane.width - 2 * PAD + GAP) / columns
  let cell = 0
  const tiles = names.map((name) => {
    const span = spanOf(name, names, columns)
    const x = lane.x + PAD + (cell % columns) * pitch
    const y = lane.y + HEADING + Math.floor(cell / columns) * (tall + GAP)
    cell += span
    return { role, name, x, y, width: span * pitch - GAP, height: tall }
  })
  const height = HEADING + (cell / columns) * (tall + GAP) - GAP + PAD
  return { tiles, lane: { ...lane, role, height } }
}

function sideBySide(width: number, checks: boolean): Layout {
  const tall = Math.round(Math.max(124, width / 10.5))
  const side = Math.round((width - Math.max(230, width * 0.19)) / 2)
  const alice = fill('alice', aliceRows(checks).flat(), { x: 0, y: 0, width: side }, 4, tall)
  const bob = fill('bob', ROWS.bob.flat(), { x: width - side, y: 0, width: side }, 4, tall)
  const middle = { x: side, width: width - 2 * side }
  const row = (index: number): Box => ({
    ...middle,
    y: HEADING + index * (tall + GAP),
    height: tall,
  })
  return {
    height: alice.lane.height,
    isColumn: false,
    lanes: [alice.lane, bob.lane],
    tiles: [...alice.tiles, ...bob.tiles],
    eve: { ...middle, y: 0, height: HEADING },
    msgA: row(0),
    msgB: row(1),
    verdict: row(2),
  }
}

function inColumn(width: number, checks: boolean): Layout {
  const columns = width < 560 ? 2 : 4
  let y = 0
  const band = (height: number): Box => {
    y += height
    return { x: 0, y: y - height, width, height }
  }
  const lane = (role: Role, names: TileName[]): ReturnType<typeof fill> => {
    const filled = fill(role, names, { x: 0, y, width }, columns, 124)
    y += filled.lane.height
    return filled
  }
  const first = lane('alice', ROWS.alice[0])
  const [eve, msgA] = [band(HEADING), band(110)]
  const second = lane('bob', ROWS.bob.flat())
  const msgB = band(124)
  const third = lane('alice', aliceRows(checks).slice(1).flat())
  const verdict = band(112)
  const parts = [first, second, third]
  const [lanes, tiles] = [parts.map((part) => part.lane), parts.flatMap((part) => part.tiles)]
  return { height: y, isColumn: true, lanes, tiles, eve, msgA, msgB, verdict }
}

/** `checks` adds the tile of a CCA scheme's check. */
export const layoutAt = (width: number, checks: boolean): Layout =>
  width >= LANES_FROM_WIDTH ? sideBySide(width, checks) : inColumn(width, checks)
