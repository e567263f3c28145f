import type { ReactElement } from 'react'
import { grouped } from '#host/peers/describe.ts'
import type { ViewProps } from '../../app/views.ts'
import { Figure } from '../../ui/Figure.tsx'
import { useComputed } from '../../ui/hooks.ts'
import { ask } from './client.ts'
import { moveTo } from './marks.tsx'
import type { Cost } from './reconciler.ts'
import { HEADING, Stage, Waiting } from './Stage.tsx'
import { chance } from './words.ts'

const WIDTHS = [2, 3, 4, 5]
const ROW = 35
const GAP = 22
const NAMES_WIDTH = 150

const allCosts = () => ask('costs', WIDTHS)

interface BarsProps {
  title: string
  subtitle: string
  costs: readonly Cost[]
  /** The scheme of the current run. */
  current: string
  /** A bar's parts, each as its length and colour. */
  partsOf(cost: Cost): (readonly [length: number, colour: string])[]
  textOf(cost: Cost): string
}

function Bars({ title, subtitle, costs, current, partsOf, textOf }: BarsProps): ReactElement {
  const lengthOf = (cost: Cost): number => partsOf(cost).reduce((sum, [part]) => sum + part, 0)
  const longest = Math.max(...costs.map(lengthOf))
  const sizes = [...new Set(costs.map(({ n }) => n))]
  return (
    <Stage title={title} subtitle={subtitle} label={`${title}, by method`} leastWidth={360}>
      {(width) =>
        costs.map((cost, i) => {
          const { name, n, method, compressedBits, isStandard } = cost
          const scale = (width - NAMES_WIDTH - 62) / longest
          const y = HEADING + (i + 0.7) * ROW + sizes.indexOf(n) * GAP
          const how =
            method === 'reconcile'
              ? 'a hint of 2 bits'
              : `${isStandard ? '' : 'Simple, '}keeping ${compressedBits} bits`
          let end = 0
          return (
            <g key={`${name} ${compressedBits}`} transform={moveTo([NAMES_WIDTH, y])}>
              {isStandard && name === current && (
                <rect
                  className="current"
                  x={-NAMES_WIDTH}
                  y={-ROW / 2}
                  width={width}
                  height={ROW}
                  rx={6}
                />
              )}
              <g textAnchor="end" transform={moveTo([-10, 0])}>
                {isStandard && (
                  <text y={-2} fontSize={15} fontWeight={700}>
                    {name}
                  </text>
                )}
                <text y={isStandard ? 12 : 4} fontSize={13} fill="var(--muted)">
                  {how}
                </text>
              </g>
              {partsOf(cost).map(([length, colour]) => {
                end += length * scale
                return (
                  <rect
                    key={colour}
                    x={end - length * scale}
                    y={-10}
                    width={length * scale}
                    height={20}
                    fill={colour}
                    fillOpacity={isStandard ? 1 : 0.4}
                  />
                )
              })}
              <text
                x={end + 7}
                dy="0.35em"
                textAnchor="start"
                fontSize={17}
                fontWeight={isStandard ? 700 : 400}
              >
                {textOf(cost)}
              </text>
            </g>
          )
        })
      }
    </Stage>
  )
}

export function Costs({ snapshot: { scheme } }: ViewProps): ReactElement {
  const every = useComputed(allCosts)
  if (!every) return <Waiting />
  const costs = every.filter(({ family }) => family === '2016')
  const nist = every.find((cost) => cost.name === scheme.name && !costs.includes(cost))
  const [hinted, simple] = costs.filter(({ n, isStandard }) => n === scheme.n && isStandard)
  const ratio = 2 ** (hinted.log2Failure - simple.log2Failure)
  const shared = { costs, current: scheme.name }
  return (
    <Figure
      wide
      name="costs"
      title="What each method costs, in bytes and in failures"
      caption={
        <>
          {simple.name} sends {simple.bytes - hinted.bytes} bytes more than {hinted.name}, for
          simpler code and a failure estimate about {grouped(Number(ratio.toPrecision(2)))} times
          lower. At equal size the hint is far safer. Pale bars are widths that no scheme uses, and
          Alice's message is the same under every method.
          {nist &&
            ` This run's ${nist.name} encodes as ${simple.name} does, in ${grouped(nist.bytes)} bytes, but with k = ${nist.k} its estimate is ${chance(nist.log2Failure)}.`}
        </>
      }
      table={() => [
        [
          'scheme',
          'method',
          'bits a coefficient',
          'reply bytes',
          'tail bytes',
          'log2 upper estimate',
        ],
        ...costs.map(({ name, method, n, bytes, tailBytes, log2Failure }) => [
          name,
          method,
          (8 * tailBytes) / n,
          bytes,
          tailBytes,
          log2Failure,
        ]),
      ]}
    >
      <div className="side-by-side">
        <Bars
          {...shared}
          title="Bytes in Bob's reply"
          subtitle="His polynomial u in grey, then the hint or hidden bits"
          partsOf={({ bytes, tailBytes }) => [
            [bytes - tailBytes, 'var(--line)'],
            [tailBytes, 'var(--public)'],
          ]}
          textOf={({ bytes }) => grouped(bytes)}
        />
        <Bars
          {...shared}
          title="Chance that the keys differ"
          subtitle="An upper estimate. Longer is safer"
          partsOf={({ log2Failure }) => [[-log2Failure, 'var(--muted)']]}
          textOf={({ log2Failure }) => chance(log2Failure)}
        />
      </div>
    </Figure>
  )
}
