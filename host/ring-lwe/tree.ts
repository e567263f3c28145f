/** The top of the Knuth-Yao tree, found by sending the core's sampler down every path. */
import type { Core } from '#wasm/core/core.ts'
import type { RoutineCall } from '#wasm/core/routines.ts'
import { STAGES, type StageName } from './samplers.ts'
import type { ParameterSet } from './sets.ts'

const WALK_BYTES = 16

export interface TreeNode {
  /** The bits that lead to it from the root, such as "0110". */
  readonly path: string
  /** Null unless it is a leaf. */
  readonly magnitude: number | null
}

export interface Level {
  readonly nodes: readonly TreeNode[]
  /** The chance that a walk has ended here or above. */
  readonly ended: number
}

/** One walk along a path of up to 30 bits. Every later bit is `sign`, wherever a stage reads it. */
export function walkCall(
  { system }: ParameterSet,
  stage: StageName,
  path: string,
  sign: 0 | 1,
): Omit<RoutineCall, 'variant'> {
  const input = new Uint8Array(1 + WALK_BYTES)
  input[0] = STAGES.findIndex(({ name }) => name === stage)
  for (let i = 0; i < 8 * WALK_BYTES; i++) input[1 + (i >> 3)] |= Number(path[i] ?? sign) << (i % 8)
  return { name: `${system}/walk`, input }
}

export function readWalk(output: Uint8Array): { sample: number; bits: number } {
  const [sample, bits] = new Int16Array(output.slice().buffer)
  return { sample, bits }
}

/** Levels 1 to `depth`. */
export function levelsOf({ routines }: Core, set: ParameterSet, depth: number): Level[] {
  const nodeAt = (path: string): TreeNode => {
    const { output } = routines.run({ ...walkCall(set, 'scan', path, 0), variant: 'portable' })
    const { sample, bits } = readWalk(output)
    return { path, magnitude: bits === path.length + 1 ? sample : null }
  }
  const levels: Level[] = []
  for (let open = ['']; levels.length < depth; ) {
    const nodes = open.flatMap((path) => [nodeAt(`${path}0`), nodeAt(`${path}1`)])
    open = nodes.filter(({ magnitude }) => magnitude === null).map(({ path }) => path)
    levels.push({ nodes, ended: 1 - open.length / 2 ** (levels.length + 1) })
  }
  return levels
}

/** Where these bits lead: to the first leaf on their way, or else as far as they go. */
export function follow(levels: readonly Level[], bits: string): TreeNode {
  const passed = levels.flatMap(({ nodes }) => nodes.filter(({ path }) => bits.startsWith(path)))
  return passed[passed.length - 1]
}
