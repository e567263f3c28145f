import type { ReactElement } from 'react'
import type { CyclesByCause } from '#host/kernels/types.ts'
import { CAUSE_NAMES } from '#host/kernels/wording.ts'
import { CAUSES } from '#host/meter/trace.ts'
import { grouped } from '#host/peers/describe.ts'
import { CAUSE_COLOURS } from './causes.ts'

interface Props {
  causes: CyclesByCause
  x(cycles: number): number
  y: number
  height: number
}

/** One bar of cycles, cut by cause. */
export function Stack({ causes, x, y, height }: Props): ReactElement[] {
  let sum = 0
  return CAUSES.map((cause) => {
    const from = x(sum)
    sum += causes[cause]
    return (
      <rect
        key={cause}
        x={from}
        y={y}
        width={x(sum) - from}
        height={height}
        fill={CAUSE_COLOURS[cause]}
      >
        <title>{`${CAUSE_NAMES[cause]}: ${grouped(causes[cause])} cycles`}</title>
      </rect>
    )
  })
}
