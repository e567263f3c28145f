/** The calls and returns in a trace. */
import type { Symbols } from './symbols.ts'
import { type Steps, WORK } from './trace.ts'

/** One run of a function, with everything that it called. */
export interface Frame {
  symbol: string
  /** 0 for the function that was traced. */
  depth: number
  /** Its steps are `first` up to, but not including, `end`; `steps.start` gives their cycles. */
  first: number
  end: number
}

/** In order of entry. A tail call counts as a call, and a BL within a function does not. */
export function framesOf(steps: Steps, symbols: Symbols): Frame[] {
  const { count, address, bytes, calls, work } = steps
  const frames: Frame[] = []
  const open: { frame: Frame; returnsTo: number }[] = []
  const enter = (first: number, returnsTo: number): void => {
    const frame = {
      symbol: symbols.functionAt(address[first]),
      depth: open.length,
      first,
      end: count,
    }
    frames.push(frame)
    open.push({ frame, returnsTo })
  }

  enter(0, -1)
  for (let step = 1; step < count; step++) {
    const [here, next] = [address[step], address[step - 1] + bytes[step - 1]]
    if (here === next && WORK[work[step - 1]] !== 'branch') continue
    const innermost = open[open.length - 1]
    const callee = calls[step - 1] ? -1 : open.findLastIndex(({ returnsTo }) => returnsTo === here)
    if (callee >= 0) {
      for (const { frame } of open.splice(callee)) frame.end = step
    } else if (symbols.startsFunction(here) && calls[step - 1]) {
      enter(step, next)
    } else if (symbols.functionAt(here) !== innermost.frame.symbol) {
      const outer = open.findLastIndex(({ frame }) => frame.symbol === symbols.functionAt(here))
      if (calls[step - 1] || outer < 0) enter(step, calls[step - 1] ? next : -1)
      else for (const { frame } of open.splice(outer + 1)) frame.end = step
    }
  }
  return frames
}
