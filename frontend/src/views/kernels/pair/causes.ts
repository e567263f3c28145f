import { CAUSE_NAMES } from '#host/kernels/wording.ts'
import { CAUSES, type Cause } from '#host/meter/trace.ts'

export const CAUSE_COLOURS: Readonly<Record<Cause, string>> = {
  multiply: 'var(--series-0)',
  arithmetic: 'var(--series-2)',
  memory: 'var(--series-1)',
  branch: 'var(--series-6)',
  stall: 'var(--bad)',
}

export const CAUSE_KEYS = CAUSES.map((cause) => ({
  label: CAUSE_NAMES[cause],
  mark: CAUSE_COLOURS[cause],
}))
