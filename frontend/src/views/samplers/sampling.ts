import type { Remote } from 'comlink'
import { lab } from '../../lab/client.ts'
import type { Sampling } from '../../lab/sampling.ts'

let started: Promise<Remote<Sampling>> | undefined

/** It runs beside the peers, since only their worker can reach a real board. */
export function sampling(): Promise<Remote<Sampling>> {
  started ??= lab.sampling()
  return started
}
