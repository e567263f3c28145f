/** Which layer each instruction works for, found from the graph with no markers in the code. */
import { FORM, type Graph } from './graph.ts'
import type { Multiplies } from './types.ts'

/** The layer of twists, scaling and reordering. */
export const OTHER = 0
/** Twiddles of 1, and reductions of the other input, make some Cooley–Tukey butterflies even. */
const LOPSIDED_SHARE = 0.25
/** In halfwords. Unoptimised code stores a difference, then loads it again to multiply it. */
const BUTTERFLY_STORES = 4

export interface Layering {
  count: number
  multiplies: Multiplies
  ofNode: Uint8Array
  ofStep: Uint8Array
  /** For each layer from the first, the sweep over the coefficients that holds it, from 1. */
  passes: number[]
}

/**
 * For each load that ends a value's stay in an array, how many stores to arrays it has waited, plus 1.
 * A scratch array counts only outside the layers: within, it may hold a layer's products.
 */
function waitsOf(graph: Graph, layers: number): Uint32Array {
  const { count, n, form, slot, inArray, firstSource, sources } = graph
  const [storedAt, waits] = [new Uint32Array(count), new Uint32Array(count)]
  let clock = n // the input has waited long
  for (let node = n + 1; node < count; node++) {
    if (inArray[node]) storedAt[node] = ++clock
    if (form[node] >= FORM.store) continue
    const store = sources[firstSource[node]]
    const level = inArray[store] ? graph.level(node) : undefined
    if (slot[node] > 0 || level === layers) waits[node] = 1 + clock - storedAt[store]
    else if (level === 0) waits[node] = n // a recursion reorders in ever shorter steps
  }
  return waits
}

/** The last join behind each node and the first ahead of it, short of any fetch. */
function nearestJoins(graph: Graph, isFetch: (node: number) => boolean) {
  const { count, joins, firstSource, sources } = graph
  const [behind, ahead] = [new Uint32Array(count), new Uint32Array(count)]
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

/**
 * A Cooley–Tukey butterfly joins a multiplied value with one that was not. The two inputs of a
 * Gentleman–Sande butterfly have the same history, however its instructions are scheduled.
 */
function whenItMultiplies(graph: Graph): Multiplies {
  const { count, form, joins, mask, firstSource, sources } = graph
  const productsSinceJoin = new Uint8Array(count)
  let [butterflies, lopsided] = [0, 0]
  for (let node = 1; node < count; node++) {
    let [least, most, grows] = [Infinity, 0, true]
    for (let at = firstSource[node]; at < firstSource[node + 1]; at++) {
      least = Math.min(least, productsSinceJoin[sources[at]])
      most = Math.max(most, productsSinceJoin[sources[at]])
      grows &&= mask[sources[at]] !== mask[node]
    }
    const isProduct = form[node] === FORM.product
    if (!joins[node]) productsSinceJoin[node] = most + Number(isProduct)
    else if (grows) {
      butterflies++
      if (least !== most || isProduct) lopsided++
    }
  }
  return lopsided > LOPSIDED_SHARE * butterflies ? 'before' : 'after'
}

/** An instruction goes with its first live node in a layer, and one with none goes with the next that has. */
function chargeSteps(graph: Graph, ofNode: Uint8Array, stepCount: number): Uint8Array {
  const unknown = 255
  const ofStep = new Uint8Array(stepCount).fill(unknown)
  for (let node = graph.n + 1; node < graph.count; node++) {
    const step = graph.step[node]
    if (!graph.live[node]) continue
    if (ofStep[step] === unknown || ofStep[step] === OTHER) ofStep[step] = ofNode[node]
  }
  let layer = ofStep.findLast((one) => one !== unknown) ?? OTHER
  for (let step = stepCount - 1; step >= 0; step--) {
    if (ofStep[step] === unknown) ofStep[step] = layer
    layer = ofStep[step]
  }
  return ofStep
}

/** Layers share a pass if their values have been through an array equally often. */
function passesOf(graph: Graph, layers: number): number[] {
  const { count, inArray, joins, firstSource, sources } = graph
  const trips = new Uint8Array(count)
  const tallies = Array.from({ length: layers }, () => new Uint32Array(256))
  for (let node = 1; node < count; node++) {
    for (let at = firstSource[node]; at < firstSource[node + 1]; at++) {
      trips[node] = Math.max(trips[node], trips[sources[at]])
    }
    if (inArray[node] && trips[node] < 255) trips[node]++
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
  const multiplies = chosen ?? whenItMultiplies(graph)
  const waits = waitsOf(graph, count)
  const ofNode = new Uint8Array(graph.count)
  // What reaches no join gets a second chance, through values that were read straight back.
  for (const longestWait of [0, Math.min(BUTTERFLY_STORES, graph.n / 4)]) {
    const { behind, ahead } = nearestJoins(graph, (node) => waits[node] > longestWait)
    const [first, second] = multiplies === 'before' ? [ahead, behind] : [behind, ahead]
    for (let node = 1; node < graph.count; node++) {
      ofNode[node] ||= Math.min(graph.level(first[node] || second[node]), count)
    }
  }
  return {
    count,
    multiplies,
    ofNode,
    ofStep: chargeSteps(graph, ofNode, stepCount),
    passes: passesOf(graph, count),
  }
}
