/** Direct access to both sets' kernels, and to the checks written in C. */
import { readFileSync } from 'node:fs'
import { Core } from '../core.ts'

const load = (name) => new WebAssembly.Module(readFileSync(`build/wasm/${name}.wasm`))

export const Q = 12289
export const core = await Core.create(load('core'))
export const checks = new WebAssembly.Instance(load('kernel-checks')).exports
checks._initialize()

export const contextOf = (scheme) => checks.context(core.schemes.indexOf(scheme))

/** Calls a kernel. Typed arrays are copied in, and afterwards back out. */
export function call(set, kernel, scheme, ...operands) {
  const inMemory = (operand, index) =>
    new operand.constructor(checks.memory.buffer, checks.buffer(index), operand.length)
  const pointers = operands.map((operand, index) => {
    if (typeof operand === 'number') return operand
    inMemory(operand, index).set(operand)
    return checks.buffer(index)
  })
  checks[`hs_${set}_${kernel}`](contextOf(scheme), ...pointers)
  return operands.map((operand, index) =>
    typeof operand === 'number' ? operand : inMemory(operand, index).slice(),
  )
}
