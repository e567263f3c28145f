import { describeRange } from '#host/kernels/request.ts'
import type { Analysis } from '#host/kernels/types.ts'
import { CORE_NAMES } from './words.ts'

const FILE_DIGITS = 8
const VERSION = /\d+\.\d+\.\d+(?= |$)/

/** Everything that an analysis's counts depend on. */
export function conditionsInWords({ conditions }: Analysis): string {
  const { cpu, waitStates, compiler, flags, build, range } = conditions
  const version = compiler?.startsWith('GCC') && VERSION.exec(compiler)?.[0]
  const options = flags?.filter((flag) => !flag.startsWith('-m')) ?? []
  const parts = [
    `Modelled on a ${CORE_NAMES[cpu]} with ${waitStates} wait states`,
    [version ? `GCC ${version}` : compiler, ...options].join(' ').trim(),
    `ELF ${build.slice(0, FILE_DIGITS)}`,
    range && `inputs in ${describeRange(range)}`,
  ]
  return `${parts.filter(Boolean).join('; ')}.`
}
