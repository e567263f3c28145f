import { type Remote, wrap } from 'comlink'
import type { Reconciler } from './reconciler.ts'

let worker: Remote<{ ask(question: string, details: unknown[]): unknown }> | undefined

/** Calls the reconciler, in a worker that starts on first use. */
export function ask<Question extends keyof Reconciler>(
  question: Question,
  ...details: Parameters<Reconciler[Question]>
): Promise<ReturnType<Reconciler[Question]>> {
  worker ??= wrap(new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }))
  return worker.ask(question, details) as Promise<ReturnType<Reconciler[Question]>>
}
