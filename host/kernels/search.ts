/**
 * The search for overflows. A multiplication scrambles extremes, so extreme inputs miss most. But
 * each join is a sum of terms that depend on separate inputs. Taking each term's inputs from
 * whichever run made that term greatest makes the join about as great as it can be.
 */
import { FORM, type Graph } from './graph.ts'
import type { Scope } from './scope.ts'
import type { Poly } from './subject.ts'
import type { Range } from './types.ts'

/** From each term's node to its weight. */
type Terms = ReadonlyMap<number, number>

/** The terms of every join, by its node. */
export function termsOfJoins(graph: Graph): Map<number, Terms> {
  const { count, form, joins, firstSource, sources, weights } = graph
  /** The node whose value each node holds. */
  const origin = new Uint32Array(count)
  const sums = new Map<number, Terms>()
  const areApart = (nodes: number[]): boolean =>
    nodes.every((node, i) => nodes.findIndex((other) => graph.overlap(node, other)) === i)

  /** Undefined if two terms share an input, as a value and its own reduction do. */
  const sumAt = (node: number): Terms | undefined => {
    const summands: number[] = []
    const terms = new Map<number, number>()
    const addTerm = (term: number, weight: number): void => {
      const total = (terms.get(term) ?? 0) + weight
      if (total === 0) terms.delete(term)
      else terms.set(term, total)
    }
    for (let at = firstSource[node]; at < firstSource[node + 1]; at++) {
      if (weights[at] === 0) continue
      const source = origin[sources[at]]
      summands.push(source)
      const inner = sums.get(source)
      if (inner) for (const [term, weight] of inner) addTerm(term, weight * weights[at])
      else addTerm(source, weights[at])
    }
    return terms.size > 0 && (areApart(summands) || areApart([...terms.keys()])) ? terms : undefined
  }

  const ofJoins = new Map<number, Terms>()
  for (let node = 1; node < count; node++) {
    if (!graph.live[node]) continue
    origin[node] = graph.isCopy(node) ? origin[sources[firstSource[node]]] : node
    const isSum = form[node] === FORM.sum || form[node] === FORM.laneSum
    // The upper half of a whole word adds nothing to what its lower half shows.
    const isUpperHalf =
      graph.lane[node] && !graph.isPacked(node) && weights[firstSource[node + 1] - 1] === 0
    const terms = isSum && !isUpperHalf ? sumAt(node) : undefined
    if (terms) sums.set(node, terms)
    if (joins[node]) ofJoins.set(node, terms ?? new Map([[node, 1]]))
  }
  return ofJoins
}

export function nodesOf(joins: Map<number, Terms>): number[] {
  const nodes = new Set(joins.keys())
  for (const terms of joins.values()) for (const term of terms.keys()) nodes.add(term)
  return [...nodes]
}

/** The least and the greatest that each node has been, and on which inputs. */
export class Extremes {
  private readonly inputs: Poly[] = []
  private readonly valuesAfter: (input: Poly) => Float64Array
  private readonly placeOf: Int32Array
  private first = new Float64Array()
  /** The least at 2i, and the greatest at 2i + 1. */
  private readonly value: Float64Array
  private readonly input: Uint32Array
  /** For each layer, its legible joins, in groups of one cone. */
  private readonly cones: number[][][]

  constructor(
    private readonly graph: Graph,
    private readonly joins: Map<number, Terms>,
    scope: Scope,
    layers: number,
  ) {
    const { nodes, valuesAfter } = scope.reader(nodesOf(joins))
    this.valuesAfter = valuesAfter
    this.placeOf = new Int32Array(graph.count).fill(-1)
    this.value = new Float64Array(2 * nodes.length).map((_, at) => (at & 1 ? -Infinity : Infinity))
    this.input = new Uint32Array(2 * nodes.length)
    const byBase = Array.from({ length: layers }, () => new Map<number, number[]>())
    for (const [place, node] of nodes.entries()) {
      this.placeOf[node] = place
      if (!joins.has(node)) continue
      const cones = byBase[Math.min(graph.level(node), layers) - 1]
      const cone = cones.get(graph.base[node]) ?? []
      cones.set(graph.base[node], cone)
      cone.push(node)
    }
    this.cones = byBase.map((cones) => [...cones.values()])
  }

  /** Call after each right run. */
  note(input: Poly): void {
    const { value } = this
    const values = this.valuesAfter(input)
    const run = this.inputs.push(input) - 1
    if (run === 0) this.first = values.slice()
    for (let i = 0; i < values.length; i++) {
      if (values[i] < value[2 * i]) {
        value[2 * i] = values[i]
        this.input[2 * i] = run
      }
      if (values[i] > value[2 * i + 1]) {
        value[2 * i + 1] = values[i]
        this.input[2 * i + 1] = run
      }
    }
  }

  /** `layer` counts from 0, here and below. */
  rangeOf(layer: number): Range | null {
    let [low, high] = [Infinity, -Infinity]
    for (const node of this.cones[layer].flat()) {
      low = Math.min(low, this.value[2 * this.placeOf[node]])
      high = Math.max(high, this.value[2 * this.placeOf[node] + 1])
    }
    return low <= high ? { low, high } : null
  }

  /**
   * An input that drives one join of every cone in a layer up or down: the one that should go
   * furthest, or the next after `skipped` of those. Undefined if the layer has no legible join.
   */
  splice(layer: number, sign: 1 | -1, skipped: number): Poly | undefined {
    if (this.cones[layer].length === 0 || this.inputs.length === 0) return undefined
    const spliced = this.inputs[0].slice()
    for (const cone of this.cones[layer]) {
      const ranked = cone.map((node) => ({ node, reach: sign * this.reachOf(node, sign) }))
      const { node } = ranked.sort((a, b) => b.reach - a.reach)[skipped % cone.length]
      this.forEachTerm(node, sign, (term, _, extreme) => {
        const donor = this.inputs[this.input[extreme]]
        this.graph.forEachInput(term, (index) => {
          spliced[index] = donor[index]
        })
      })
    }
    return spliced
  }

  private reachOf(join: number, sign: number): number {
    let reach = this.first[this.placeOf[join]]
    this.forEachTerm(join, sign, (term, weight, extreme) => {
      reach += weight * (this.value[extreme] - this.first[this.placeOf[term]])
    })
    return reach
  }

  private forEachTerm(
    join: number,
    sign: number,
    visit: (term: number, weight: number, extreme: number) => void,
  ): void {
    this.joins.get(join)?.forEach((weight, term) => {
      const place = this.placeOf[term]
      if (place >= 0) visit(term, weight, 2 * place + (weight * sign > 0 ? 1 : 0))
    })
  }
}
