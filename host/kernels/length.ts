/** Tells a wrong kernel from a right one that was given the wrong n. */
import { BoardFault } from '#wasm/board/machine.ts'
import type { Trace } from '../meter/trace.ts'
import { Judge } from './judge.ts'
import { recognise } from './recognise.ts'
import { fits, MAX_N } from './request.ts'
import { Subject } from './subject.ts'
import type { Width } from './types.ts'

const WIDTHS: Width[] = [16, 32]

/** How far the stores reach from the start of the output, without a gap. */
function bytesWritten({ output }: Subject, { accesses }: Trace): number {
  const written = new Uint8Array(4 * MAX_N + 1)
  for (let i = 0; i < accesses.count; i++) {
    const at = accesses.address[i] - output.address
    if (accesses.stores[i] && at >= 0) written.fill(1, at, at + accesses.bytes[i])
  }
  return written.indexOf(0)
}

function isRight(subject: Subject, q: number): boolean {
  const recognition = recognise(subject, q)
  return !!recognition && !new Judge(subject, recognition).check(subject.randomPoly())
}

/** Another length, if the bytes that the function writes are a right transform of that many. */
export function truerLength(subject: Subject, trace: Trace, q: number) {
  const { program, request } = subject
  const bytes = bytesWritten(subject, trace)
  program.tap([])
  for (const width of request.width ? [request.width] : WIDTHS) {
    const n = (8 * bytes) / width
    const isPossible = n >= 4 && n <= MAX_N && Number.isInteger(Math.log2(n))
    if (n === request.n || !isPossible || !fits(request.range, width)) continue
    // With its odd inputs at zero, a 16-bit transform can pass for a 32-bit one, even if it is wrong.
    if (width > subject.width && bytes === subject.output.count) continue
    try {
      if (isRight(new Subject(program, { ...request, n, width }), q)) return { n, width }
    } catch (error) {
      if (!(error instanceof BoardFault)) throw error
    }
  }
}
