import { wrap } from 'comlink'
import type { Lab } from './lab.ts'

export const lab = wrap<Lab>(
  new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }),
)
