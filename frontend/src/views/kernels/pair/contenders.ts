/** The two kernels that are compared, and their names in links. */
import { useMemo } from 'react'
import type { Analysis } from '#host/kernels/types.ts'
import type { Cpu } from '#host/meter/program.ts'
import type { Listed } from '#host/profile/variants.ts'
import { type Param, setParams, useParam } from '../../../state/params.ts'

export type Catalogue = readonly Listed[]

export interface Contender {
  readonly letter: 'A' | 'B'
  readonly title: string
  readonly analysis: Analysis
  /** Everything that its counts depend on. */
  readonly conditions: string
}

export type Pair = readonly [Contender, Contender]

export interface PairProps {
  pair: Pair
}

/** The user's latest kernel. Those that they keep are `yours-1` and so on. */
export const YOURS = 'yours'
export const isYours = (id: string): boolean => /^yours(-\d+)?$/.test(id)

export const idOf = ({ cpu, name, variant }: Pick<Listed, 'cpu' | 'name' | 'variant'>): string =>
  `${cpu}:${name}:${variant}`

const FIRST_KERNEL = 'ntt-1024'

/** The NTT comes first, and the rest in alphabetical order. */
export function kernelNames(catalogue: Catalogue, cpu?: Cpu): string[] {
  const names = catalogue.filter((row) => row.cpu === (cpu ?? row.cpu)).map(({ name }) => name)
  return [...new Set([FIRST_KERNEL, ...names.sort()])]
}

const DEFAULTS = { a: `m4:${FIRST_KERNEL}:paper`, b: `m4:${FIRST_KERNEL}:tuned` }

export function useContender(
  name: 'a' | 'b',
  catalogue: Catalogue,
): [string, (id: string) => void] {
  const param = useMemo(
    (): Param<string> => ({
      name,
      initial: DEFAULTS[name],
      expects: `one of our variants, such as ${DEFAULTS[name]}`,
      parse: (id) => (isYours(id) || catalogue.some((row) => idOf(row) === id) ? id : undefined),
      format: String,
    }),
    [name, catalogue],
  )
  return useParam(param)
}

export const openPair = (ids: { a: string; b: string }, part = 'layers'): void =>
  setParams({ ...ids, part, layer: undefined, 'at-a': undefined, 'at-b': undefined })

/** Opens the code of both at one instruction of one. */
export const openCodeAt = (letter: Contender['letter'], address: number): void =>
  setParams({
    part: 'code',
    layer: undefined,
    lines: undefined,
    [`at-${letter.toLowerCase()}`]: address.toString(16),
  })

export const headingOf = ({ letter, title }: Contender): string => `${letter}: ${title}`

export const conditionsOfPair = ([a, b]: Pair): string =>
  a.conditions === b.conditions ? a.conditions : `A: ${a.conditions} B: ${b.conditions}`
