/** What no function may do, and where it did. */
import { type BoardFault, hexAddress } from '#wasm/board/machine.ts'
import { type Call, NO_RETURN, registerName } from '../meter/program.ts'
import type { Trace } from '../meter/trace.ts'
import { FLOW_WORDS } from './flows.ts'
import { FORM } from './graph.ts'
import { holds } from './profile.ts'
import type { Subject } from './subject.ts'
import type { Place, Violation } from './types.ts'

type Finder = (address: number) => Place
const MAX_STRAY_WRITERS = 8

export function faultOf({ reason, address }: BoardFault, placeAt: Finder): Violation {
  return {
    kind: reason.startsWith(NO_RETURN) ? 'endless' : 'fault',
    message: reason,
    place: placeAt(address),
  }
}

/** Each is placed at the last instruction to write it. */
export function clobbersOf(
  { clobbered, trace }: Call & { trace: Trace },
  placeAt: Finder,
): Violation[] {
  const { flows, steps } = trace
  return clobbered.map((name) => {
    let at = flows.length - FLOW_WORDS
    const writesIt = (head: number) =>
      ((head >> 8) & 255) !== FORM.store && registerName(head & 255) === name
    while (at >= 0 && !writesIt(flows[at + 1])) at -= FLOW_WORDS
    const step = at >= 0 ? flows[at] : steps.count - 1
    return {
      kind: 'clobbered',
      message: `The function does not preserve ${name}`,
      place: placeAt(steps.address[step]),
    }
  })
}

function describeTarget({ input, output }: Subject, address: number): string {
  const { address: start, count } =
    Math.abs(address - input.address) <= Math.abs(address - output.address) ? input : output
  if (address < start && address >= start - count)
    return `${start - address} bytes before the coefficients`
  if (address >= start && address < start + 2 * count)
    return `at byte ${address - start} of coefficients that have ${count}`
  return 'outside its buffers'
}

/** A function may write to its arguments' buffers, its own stack and the program's variables. */
export function strayWritesOf(subject: Subject, trace: Trace, placeAt: Finder): Violation[] {
  const { accesses, steps } = trace
  const { stack, pieces } = subject.program.layout
  const allowed = [
    ...subject.given,
    { address: stack.address, count: stack.size },
    ...pieces
      .filter(({ writable }) => writable)
      .map(({ address, size }) => ({ address, count: size })),
  ]
  const byWriter = new Map<number, Violation>()
  for (let i = 0; i < accesses.count && byWriter.size < MAX_STRAY_WRITERS; i++) {
    if (!accesses.stores[i]) continue
    const [address, writer] = [accesses.address[i], steps.address[accesses.step[i]]]
    if (allowed.some((span) => holds(span, address, accesses.bytes[i])) || byWriter.has(writer))
      continue
    const message = `Write to ${hexAddress(address)}, ${describeTarget(subject, address)}`
    byWriter.set(writer, { kind: 'stray-write', message, place: placeAt(writer) })
  }
  return [...byWriter.values()]
}
