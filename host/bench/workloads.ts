/** The systems that `bench` and the Cycles view time, beside the key exchanges. */
import { AKE_WORKLOAD } from '../ake/workloads.ts'
import { BLISS_WORKLOADS } from '../bliss/workloads.ts'
import { RING_LWE_WORKLOADS } from '../ring-lwe/workloads.ts'
import type { Workload } from './rounds.ts'

export const WORKLOADS: readonly Workload[] = [
  ...BLISS_WORKLOADS,
  AKE_WORKLOAD,
  ...RING_LWE_WORKLOADS,
]
