/** The systems that `bench` and the Cycles view time, beside the key exchanges. */
import type { Workload } from './rounds.ts'

export const WORKLOADS: readonly Workload[] = []
