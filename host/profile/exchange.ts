/** A whole exchange on a shipped image, traced one operation at a time. */
import { KEY_BYTES, type Scheme } from '#wasm/core/scheme.ts'
import { sameBytes } from '../bytes.ts'
import { framesOf } from '../meter/frames.ts'
import type { Program, Span } from '../meter/program.ts'
import { type Trace, traceCall } from '../meter/trace.ts'
import type { Operation } from '../peers/peer.ts'
import type { Coins } from '../runs/run.ts'
import { type CallNode, callTree, type Phase, phasesOf } from './calls.ts'
import { CONTEXT_BYTES, entryNamed, MESSAGE_BYTES } from './image.ts'
import { type RamUse, ramUse } from './ram.ts'

export interface OperationProfile {
  readonly tree: CallNode
  readonly phases: readonly Phase[]
  readonly ram: RamUse
}

export interface ExchangeProfile {
  readonly operations: Readonly<Record<Operation, OperationProfile>>
  /** What the image sets aside: for the stack, and in all. */
  readonly reserved: { stackBytes: number; totalBytes: number }
}

export function profileExchange(
  program: Program,
  scheme: Scheme,
  set: string,
  coins: Coins,
): ExchangeProfile {
  const schemeAt = entryNamed(program, 'hs_schemes', scheme.name)
  if (!schemeAt) {
    throw new Error(`The ${program.cpu.toUpperCase()} image has no room for ${scheme.name}.`)
  }
  const context = program.place(CONTEXT_BYTES)
  program.write(context, Uint32Array.of(schemeAt, program.address(`hs_${set}_set`)))
  const buffer = (count: number): Span => ({ address: program.place(count), count })
  const message = buffer(MESSAGE_BYTES[program.cpu])
  const secret = buffer(program.symbols.get('secret').size)
  const [keyA, keyB] = [program.place(KEY_BYTES), program.place(KEY_BYTES)]

  const trace = (operation: Operation, ...args: number[]): Trace =>
    traceCall(program, `hs_${operation}`, [context, message.address, ...args]).trace
  function profile(traced: Trace, results: readonly Span[]): OperationProfile {
    const frames = framesOf(traced.steps, program.symbols)
    return {
      tree: callTree(frames, traced.steps, set),
      phases: phasesOf(frames, traced.steps, set),
      ram: ramUse(traced, { message, secret }, results),
    }
  }

  const keygenTrace = trace('keygen', secret.address, program.place(coins.a), coins.a.length)
  const encaps = profile(trace('encaps', keyB, program.place(coins.b), coins.b.length), [
    { ...message, count: scheme.bytes.msgB },
  ])
  const decaps = profile(trace('decaps', keyA, secret.address), [])
  const msgA = { ...message, count: scheme.bytes.msgA }
  const keygen = profile(keygenTrace, [msgA, ...decaps.ram.secretInputs])

  const key = program.read(keyA, KEY_BYTES)
  if (!key.some(Boolean) || !sameBytes(key, program.read(keyB, KEY_BYTES))) {
    throw new Error(`The traced exchange of ${scheme.name} in the ${set} set gave no shared key.`)
  }
  const upTo = (symbol: string): number => program.address(symbol) - program.address('stack_bottom')
  return {
    operations: { keygen, encaps, decaps },
    reserved: { stackBytes: upTo('stack_top'), totalBytes: upTo('bss_end') },
  }
}
