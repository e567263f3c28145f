/** The core, the kernel and the variant that the first two chapters look at. */
import { type ReactElement, type ReactNode, useCallback, useMemo } from 'react'
import { fastestOf, isLeaky } from '#host/bench/ladder.ts'
import type { Cpu } from '#host/meter/program.ts'
import { grouped } from '#host/peers/describe.ts'
import type { Ladder, Variant } from '#host/profile/variants.ts'
import { choiceParam, useParam } from '../../../state/params.ts'
import { Readout, Segmented, Select } from '../../../ui/controls.tsx'
import * as bench from '../client.ts'
import { type Catalogue, idOf, kernelNames, openPair } from '../pair/contenders.ts'
import { Computed } from '../parts/Computed.tsx'
import { CORE_OPTIONS, optionsOf } from '../parts/words.ts'

export const CORE = choiceParam<Cpu>('cpu', ['m4', 'm0'])

export interface Choice {
  readonly ladder: Ladder
  readonly chosen: Variant
  choose(variant: string): void
  /** The choice of core and kernel. */
  readonly controls: ReactNode
}

interface Props {
  catalogue: Catalogue
  children(choice: Choice): ReactNode
}

export function WithLadder({ catalogue, children }: Props): ReactElement {
  const [kernelParam, rowParam] = useMemo(
    () => [
      choiceParam('kernel', kernelNames(catalogue)),
      choiceParam('row', ['', ...new Set(catalogue.map(({ variant }) => variant))]),
    ],
    [catalogue],
  )
  const [cpu, setCpu] = useParam(CORE)
  const [wanted, setName] = useParam(kernelParam)
  const [row, choose] = useParam(rowParam)
  const names = kernelNames(catalogue, cpu)
  const name = names.includes(wanted) ? wanted : names[0]
  const controls = (
    <div className="kernels-fields">
      <Segmented label="Core" value={cpu} options={CORE_OPTIONS} onChange={setCpu} />
      <Select label="Kernel" value={name} options={optionsOf(names)} onChange={setName} />
    </div>
  )
  return (
    <Computed job={useCallback(() => bench.ladder(cpu, name), [cpu, name])}>
      {(ladder) => {
        const { variants } = ladder
        const chosen = variants.find(({ variant }) => variant === row) ?? fastestOf(variants)[0]
        return children({ ladder, chosen, choose, controls })
      }}
    </Computed>
  )
}

/** The chosen variant: its idea, its figures, and a way to look closer. */
export function VariantCard({ ladder, chosen }: Pick<Choice, 'ladder' | 'chosen'>): ReactElement {
  const { variant, declares, cycles, size } = chosen
  const others = ladder.variants.filter((other) => other !== chosen && other.size)
  const rival = others.find((other) => other.variant === declares.builds_on) ?? fastestOf(others)[0]
  const id = (row: Variant): string => idOf({ ...row, cpu: ladder.cpu })
  return (
    <div className="kernels-card">
      <h3>
        {variant} <small>{declares.language === 'assembly' ? 'in assembly' : 'in C'}</small>
      </h3>
      {isLeaky(chosen) && <p className="kernels-bad">Leaks: its time depends on secrets.</p>}
      <div className="kernels-fields">
        <Readout label="Cycles">{grouped(cycles)}</Readout>
        {size && <Readout label="Flash">{grouped(size.flash)} B</Readout>}
        {size && <Readout label="RAM">{grouped(size.ram)} B</Readout>}
      </div>
      <p>{declares.note}</p>
      {declares.source && <p className="kernels-small">Source: {declares.source}.</p>}
      {size && rival && (
        <button type="button" onClick={() => openPair({ a: id(rival), b: id(chosen) })}>
          Compare with {rival.variant}
        </button>
      )}
    </div>
  )
}
