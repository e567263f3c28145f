/** Arithmetic on points of any dimension. */
import type { Vector } from '#wasm/core/groups.ts'

export const plus = (a: Vector, b: Vector): Vector => a.map((x, j) => x + b[j])
export const minus = (a: Vector, b: Vector): Vector => a.map((x, j) => x - b[j])
export const times = (a: Vector, factor: number): Vector => a.map((x) => x * factor)
export const dot = (a: Vector, b: Vector): number => a.reduce((sum, x, j) => sum + x * b[j], 0)
export const filled = (d: number, value: number): Vector => Array(d).fill(value)
export const unit = (d: number, axis: number): Vector => filled(d, 0).with(axis, 1)

/** In [0, q). */
export const wrapped = (a: Vector, q: number): Vector => a.map((x) => ((x % q) + q) % q)

/** The shortest vector that equals this one mod q. */
export const shortest = (a: Vector, q: number): Vector => a.map((x) => x - q * Math.round(x / q))

/** Every vector that takes its coordinate j from choices[j]. */
export const everyVector = (choices: readonly Vector[]): Vector[] =>
  choices.reduce<Vector[]>(
    (starts, values) => starts.flatMap((start) => values.map((value) => [...start, value])),
    [[]],
  )
