/** From the draft to its verdict. Nothing is compiled until the user edits, adds a file or asks. */
import { create } from 'zustand'
import { messageOf } from '#host/errors.ts'
import type { Diagnostic } from '#host/kernels/diagnostics.ts'
import { symbolsIn } from '#host/kernels/request.ts'
import type { Analysis } from '#host/kernels/types.ts'
import { ownBench } from '../client.ts'
import { conditionsInWords } from '../parts/conditions.ts'
import { type Compiled, compile } from './compiler.ts'
import { requestOf } from './declaration.ts'
import { type Draft, useDraft } from './draft.ts'
import { setLatest } from './versions.ts'

export interface Outcome {
  /** What was analysed, which later edits may have overtaken. */
  readonly draft: Draft
  readonly diagnostics: readonly Diagnostic[]
  readonly analysis?: Analysis
  readonly problem?: string
  /** Set if the function that was named is not among them. */
  readonly functions?: readonly string[]
}

interface State {
  readonly outcome: Outcome | null
  /** The cycles of the analysis before this one. */
  readonly earlierCycles: number | null
  readonly isBusy: boolean
}

export const useOutcome = create<State>(() => ({
  outcome: null,
  earlierCycles: null,
  isBusy: false,
}))

/** A pause in typing. */
const PAUSE_MS = 350

async function examine(draft: Draft): Promise<Outcome> {
  const request = requestOf(draft.declaration)
  const bench = ownBench()
  const built = (keep: string[]): Promise<Compiled> | Compiled =>
    draft.elf
      ? { elf: draft.elf.bytes, flags: null, diagnostics: [], error: null }
      : compile(draft, keep)

  const { elf, flags, diagnostics, error } = await built([
    request.symbol,
    ...symbolsIn(request.args ?? []),
  ])
  if (!elf) return { draft, diagnostics, problem: error ?? undefined }
  if (!(await bench.functionsIn(elf)).includes(request.symbol)) {
    const whole = (await built([])).elf
    const functions = whole ? await bench.functionsIn(whole) : []
    return { draft, diagnostics, functions, problem: `There is no function "${request.symbol}".` }
  }
  return { draft, diagnostics, analysis: await bench.analyseFile(elf, { ...request, flags }) }
}

let timer: ReturnType<typeof setTimeout> | undefined
let turn = Promise.resolve()
let newest = 0
let lastCycles: number | null = null

async function run(ticket: number): Promise<void> {
  if (ticket !== newest) return
  const draft = useDraft.getState()
  const outcome = await examine(draft).catch(
    (error: unknown): Outcome => ({ draft, diagnostics: [], problem: messageOf(error) }),
  )
  if (ticket !== newest) return
  useOutcome.setState({ outcome, earlierCycles: lastCycles, isBusy: false })
  const { analysis } = outcome
  if (!analysis) return
  lastCycles = analysis.cycles
  const title = `your ${analysis.conditions.symbol}`
  setLatest({ title, analysis, conditions: conditionsInWords(analysis) })
}

/** One runs at a time, and those overtaken meanwhile are skipped. */
export function analyseDraft(delayMs = 0): void {
  const ticket = ++newest
  useOutcome.setState({ isBusy: true })
  clearTimeout(timer)
  timer = setTimeout(() => {
    turn = turn.then(() => run(ticket))
  }, delayMs)
}

useDraft.subscribe((now, before) => {
  const parts = ['sources', 'objects', 'elf', 'declaration'] as const
  if (parts.some((part) => now[part] !== before[part])) analyseDraft(PAUSE_MS)
})
