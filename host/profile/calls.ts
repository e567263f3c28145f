/** Where an operation's cycles go, function by function. */
import type { Frame } from '../meter/frames.ts'
import type { Steps } from '../meter/trace.ts'

/** Every call of one function by one path. */
export interface CallNode {
  readonly name: string
  /** With everything that it called. */
  cycles: number
  calls: number
  /** Dearest first. */
  readonly children: CallNode[]
}

export interface Phase {
  readonly name: string
  readonly startCycle: number
  readonly endCycle: number
}

export interface FunctionCost {
  /** With everything that it called. */
  cycles: number
  ownCycles: number
  calls: number
}

type Clock = Pick<Steps, 'start'>

/** Without the set's prefix or the compiler's suffixes, so that two sets share their names. */
const plainName = (symbol: string, set: string): string =>
  symbol.replace(`hs_${set}_`, '').replace(/\.(constprop|isra|part)\..*/, '')

export const ownCycles = ({ cycles, children }: CallNode): number =>
  children.reduce((rest, child) => rest - child.cycles, cycles)

function sortDearestFirst(node: CallNode): void {
  node.children.sort((a, b) => b.cycles - a.cycles).forEach(sortDearestFirst)
}

export function callTree(frames: readonly Frame[], { start }: Clock, set: string): CallNode {
  const top: CallNode = { name: '', cycles: 0, calls: 0, children: [] }
  const path = [top]
  for (const { symbol, depth, first, end } of frames) {
    const name = plainName(symbol, set)
    const { children } = path[depth]
    let node = children.find((child) => child.name === name)
    if (!node) {
      node = { name, cycles: 0, calls: 0, children: [] }
      children.push(node)
    }
    node.cycles += start[end] - start[first]
    node.calls++
    path[depth + 1] = node
  }
  sortDearestFirst(top)
  return top.children[0]
}

/** Functions that only string others together, and so make no phase of their own. */
const OUTLINE = /(keygen|encaps|decaps|_key|_reply|_by_secret|noise_spectrum|publish|crypt|seal)$/

/** The building blocks of an operation, in order of time. */
export function phasesOf(frames: readonly Frame[], { start }: Clock, set: string): Phase[] {
  const phases: Phase[] = []
  let covered = 0
  for (const { symbol, first, end } of frames) {
    if (first < covered) continue
    const name = plainName(symbol, set)
    if (OUTLINE.test(name)) continue
    phases.push({ name, startCycle: start[first], endCycle: start[end] })
    covered = end
  }
  return phases
}

/** By name, wherever it was called from. Two sets inline differently, so their paths differ. */
export function costsByFunction(tree: CallNode): Map<string, FunctionCost> {
  const costs = new Map<string, FunctionCost>()
  function visit(node: CallNode, callers: readonly string[]): void {
    const cost = costs.get(node.name) ?? { cycles: 0, ownCycles: 0, calls: 0 }
    if (!callers.includes(node.name)) cost.cycles += node.cycles
    cost.ownCycles += ownCycles(node)
    cost.calls += node.calls
    costs.set(node.name, cost)
    for (const child of node.children) visit(child, [...callers, node.name])
  }
  visit(tree, [])
  return costs
}

export interface PlacedCall {
  readonly node: CallNode
  /** The names from the tree's root down to it. */
  readonly path: readonly string[]
  readonly startCycle: number
}

/** A flame graph's boxes: each function's callees lie side by side within it. */
export function placeCalls(
  node: CallNode,
  callers: readonly string[] = [],
  startCycle = 0,
): PlacedCall[] {
  const path = [...callers, node.name]
  let next = startCycle
  const below = node.children.flatMap((child) => {
    next += child.cycles
    return placeCalls(child, path, next - child.cycles)
  })
  return [{ node, path, startCycle }, ...below]
}

/** One function as a root, with its calls from everywhere merged. Undefined if it never ran. */
export function rootedAt(tree: CallNode, name: string): CallNode | undefined {
  const outermost = (node: CallNode): CallNode[] =>
    node.name === name ? [node] : node.children.flatMap(outermost)
  const found = outermost(tree)
  return found.length > 0 ? merged(found) : undefined
}

function merged(nodes: readonly CallNode[]): CallNode {
  const callees = nodes.flatMap(({ children }) => children)
  return {
    name: nodes[0].name,
    cycles: nodes.reduce((sum, { cycles }) => sum + cycles, 0),
    calls: nodes.reduce((sum, { calls }) => sum + calls, 0),
    children: [...new Set(callees.map(({ name }) => name))]
      .map((name) => merged(callees.filter((callee) => callee.name === name)))
      .sort((a, b) => b.cycles - a.cycles),
  }
}
