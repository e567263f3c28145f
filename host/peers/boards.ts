/** The boards that have firmware, and so a virtual twin. */
import type { Chip } from '#wasm/board/board.ts'

export interface Board {
  readonly id: string
  readonly title: string
  readonly chip: Chip
  readonly cpu: 'm0' | 'm4'
  /** The images of firmware/build.mk, the default first, and the sets that each holds. */
  readonly images: Readonly<Record<string, readonly string[]>>
}

export const BOARDS: readonly Board[] = [
  {
    id: 'f4',
    title: 'F4 Discovery',
    chip: 'stm32f407',
    cpu: 'm4',
    images: { f4: ['tuned', 'portable', 'paper'] },
  },
  {
    id: 'f0',
    title: 'F0 Discovery',
    chip: 'stm32f051',
    cpu: 'm0',
    images: { f0: ['tuned'], 'f0-portable': ['portable'], 'f0-paper': ['paper'] },
  },
]

export const DEFAULT_VARIANT = 'tuned'

export function boardNamed(id: string): Board {
  const board = BOARDS.find((known) => known.id === id)
  if (!board) {
    throw new Error(`There is no board "${id}". Choose from ${BOARDS.map((b) => b.id).join(', ')}.`)
  }
  return board
}

export const variantsOf = (board: Board): string[] => [
  ...new Set(Object.values(board.images).flat()),
]

export function imageFor(board: Board, variant = DEFAULT_VARIANT): string {
  const image = Object.keys(board.images).find((name) => board.images[name].includes(variant))
  if (!image) {
    throw new Error(
      `${board.id} has no variant "${variant}". It has ${variantsOf(board).join(', ')}.`,
    )
  }
  return image
}
