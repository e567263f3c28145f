/** Which layer each instruction works for, found from the graph with no markers in the code. */
import { FORM, type Graph } from './graph.ts'
import type { Multiplies } from './types.ts'

/** The layer of twists, scaling and reordering. */
export const OTHER = 0

export interface Layering {
  count: number
  multiplies: Multiplies
  ofNode: Uint8Array
  ofStep: Uint8Array
  /** For each layer from the first, the sweep over the coefficients that holds it, from 1. */
  passes: number[]
}

/** The last join behind each node and the first ahead of it, short of the coefficients' buffer. */
function nearestJoins(graph: Graph) {
  const { count, joins, form, slot, firstSource, sources } = graph
  const [behind, ahead] = [new Uint32Array(count), new Uint32Array(count)]
  const isFetch = (node: number): boolean => slot[node] > 0 && form[node] !== FORM.store
  for (let node = 1; node < count; node++) {
    if (joins[node]) behind[node] = node
    if (isFetch(node)) continue
    for (let at = firstSource[node]; at < firstSource[node + 1]; at++) {
      behind[node] = Math.max(behind[node], behind[sources[at]])
    }
  }
  for (let node = count - 1; node > 0; node--) {
    if (joins[node]) ahead[node] = node
    if (isFetch(node) || !ahead[node]) continue
    for (let at = firstSource[node]; at < firstSource[node + 1]; at++) {
      const source = sources[at]
      if (!ahead[source] || ahead[node] < ahead[source]) ahead[source] = ahead[node]
    }
  }
  return { behind, ahead }
}

/** Multiplications before the first layer and after the last may be twists, and have no vote. */
function vote(graph: Graph, layers: number, behind: Uint32Array, ahead: Uint32Array): Multiplies {
  const { count, form, joins, step } = graph
  let lead = 0
  for (let node = 1; node < count; node++) {
    if (form[node] !== FORM.product || joins[node] || !(behind[node] || ahead[node])) continue
    if (graph.level(node) % layers === 0) continue
    const since = behind[node] ? step[node] - step[behind[node]] : Number.POSITIVE_INFINITY
    const until = ahead[node] ? step[ahead[node]] - step[node] : Number.POSITIVE_INFINITY
    lead += Math.sign(since - until)
  }
  return lead >= 0 ? 'before' : 'after'
}

/** An instruction goes with its first node in a layer, and one with no node goes with the next that has. */
function chargeSteps(graph: Graph, ofNode: Uint8Array, stepCount: number): Uint8Array {
  const unknown = 255
  const ofStep = new Uint8Array(stepCount).fill(unknown)
  for (let node = graph.n + 1; node < graph.count; node++) {
    const step = graph.step[node]
    if (ofStep[step] === unknown || ofStep[step] === OTHER) ofStep[step] = ofNode[node]
  }
  let layer = ofNode[graph.count - 1]
  for (let step = stepCount - 1; step >= 0; step--) {
    if (ofStep[step] === unknown) ofStep[step] = layer
    layer = ofStep[step]
  }
  return ofStep
}

/** Layers share a pass if their values have been through the buffer equally often. */
function passesOf(graph: Graph, layers: number): number[] {
  const { count, form, slot, joins, firstSource, sources } = graph
  const trips = new Uint8Array(count)
  const tallies = Array.from({ length: layers }, () => new Uint32Array(256))
  for (let node = 1; node < count; node++) {
    for (let at = firstSource[node]; at < firstSource[node + 1]; at++) {
      trips[node] = Math.max(trips[node], trips[sources[at]])
    }
    if (slot[node] > 0 && form[node] === FORM.store && trips[node] < 255) trips[node]++
    if (joins[node]) tallies[Math.min(graph.level(node), layers) - 1][trips[node]]++
  }
  const usual = tallies.map((tally) => tally.indexOf(Math.max(...tally)))
  const distinct = [...new Set(usual)]
  return usual.map((one) => distinct.indexOf(one) + 1)
}

/** How many layers of butterflies the graph has, each on all the coefficients; or 0. */
export function layersIn(graph: Graph): number {
  const joinsAt = new Uint32Array(17)
  for (let node = 1; node < graph.count; node++) joinsAt[graph.level(node)] += graph.joins[node]
  const layers = graph.level(graph.outputs[0])
  return layers >= 2 && joinsAt.subarray(1, layers + 1).every((joins) => joins >= graph.n / 2)
    ? layers
    : 0
}

export function layeringOf(
  graph: Graph,
  count: number,
  stepCount: number,
  chosen?: Multiplies,
): Layering {
  const { behind, ahead } = nearestJoins(graph)
  const multiplies = chosen ?? vote(graph, count, behind, ahead)
  const [first, second] = multiplies === 'before' ? [ahead, behind] : [behind, ahead]
  const ofNode = new Uint8Array(graph.count)
  for (let node = 1; node < graph.count; node++) {
    ofNode[node] = Math.min(graph.level(first[node] || second[node]), count)
  }
  return {
    count,
    multiplies,
    ofNode,
    ofStep: chargeSteps(graph, ofNode, stepCount),
    passes: passesOf(graph, count),
  }
}
