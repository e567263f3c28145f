/** The F4's shipped image on a bare core. */
import { readFileSync } from 'node:fs'
import { LEVELS } from '#host/bliss/levels.ts'
import { Program } from '#host/meter/program.ts'
import { nodeAssets } from '#host/node.ts'
import { schemeNames } from '../known-answers.ts'

const board = await nodeAssets('build').board()
export const program = await Program.load(board, readFileSync('build/firmware/f4.elf'), 'm4')

function entryOf(table, index, entries) {
  const { value, size } = program.symbols.get(table)
  return value + (index * size) / entries
}

export const levelAt = ({ number }) => entryOf('hs_bliss_levels', number - 1, LEVELS.length)

/** JarJar's ring, and no observer. */
export const contextAt = () =>
  program.place(Uint32Array.of(entryOf('hs_schemes', 2, schemeNames.length), 0, 0, 0, 0, 0, 0, 0))
