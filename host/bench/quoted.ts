/** Other people's figures, to set beside ours. */
import type { Operation } from '../peers/peer.ts'

export interface Comparison {
  readonly scheme: string
  readonly cpu: 'm0' | 'm4'
  readonly label: string
  /** Quoted from the paper, or the authors' code priced by our timing model. */
  readonly origin: 'quoted' | 'modelled'
  readonly source: string
  readonly conditions: string
  readonly cycles: Readonly<Record<Operation, number>>
}

const ARM_PAPER = 'Alkim, Jakubeit and Schwabe, "A new hope on ARM Cortex-M" (2016)'
const AKE_PAPER = 'Speith, Oder, Kneib and Güneysu, "A Lattice-based AKE on ARM Cortex-M4"'
const SAME_MODEL = 'newhopearm/newhopearm at 0282750, 0 wait states'

export const COMPARISONS: readonly Comparison[] = [
  {
    scheme: 'newhope',
    cpu: 'm4',
    label: '2016 code, same model',
    origin: 'modelled',
    source: ARM_PAPER,
    conditions: SAME_MODEL,
    cycles: { keygen: 771_440, encaps: 1_139_883, decaps: 164_782 },
  },
  {
    scheme: 'newhope',
    cpu: 'm4',
    label: '2016 paper',
    origin: 'quoted',
    source: ARM_PAPER,
    conditions: 'STM32F407, 48 MHz, 3 wait states, GCC 5.2',
    cycles: { keygen: 964_440, encaps: 1_418_124, decaps: 178_874 },
  },
  {
    scheme: 'newhope',
    cpu: 'm0',
    label: '2016 code, same model',
    origin: 'modelled',
    source: ARM_PAPER,
    conditions: SAME_MODEL,
    cycles: { keygen: 1_138_690, encaps: 1_691_241, decaps: 287_348 },
  },
  {
    scheme: 'newhope',
    cpu: 'm0',
    label: '2016 paper',
    origin: 'quoted',
    source: ARM_PAPER,
    conditions: 'STM32F051, 48 MHz, 1 wait state, GCC 5.2',
    cycles: { keygen: 1_168_224, encaps: 1_738_922, decaps: 298_877 },
  },
  {
    scheme: 'jarjar-simple',
    cpu: 'm4',
    label: 'AKE paper',
    origin: 'quoted',
    source: AKE_PAPER,
    conditions: 'STM32F407, clock not stated',
    cycles: { keygen: 507_744, encaps: 744_367, decaps: 89_758 },
  },
]

export const comparisonsFor = (scheme: string, cpu: string): Comparison[] =>
  COMPARISONS.filter((figure) => figure.scheme === scheme && figure.cpu === cpu)
