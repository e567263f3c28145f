/** Counts over the exact distribution, and under them each count's distance from it. */
import type { Data, Layout } from 'plotly.js'
import { type ReactElement, useCallback } from 'react'
import { grouped, plural } from '#host/peers/describe.ts'
import { samplerNamed } from '#host/samplers/catalogue.ts'
import type { Bin } from '#host/samplers/histogram.ts'
import { LEAST_EXPECTED } from '#host/statistics/chi-square.ts'
import type { Report } from '../../lab/sampling.ts'
import type { Table } from '../../ui/export.ts'
import { type Draw, Plot } from '../../ui/Plot.tsx'
import type { Palette } from '../../ui/theme.ts'
import { MARGINS } from './Fold.tsx'

/** In standard deviations. A bin that expects only a few has none worth the name. */
const residualOf = ({ observed, expected }: Bin): number | null =>
  expected < LEAST_EXPECTED ? null : (observed - expected) / Math.sqrt(expected)

export const histogramTable = (report?: Report): Table => [
  ['from', 'to', 'drawn', 'expected', 'residual'],
  ...(report?.bins ?? []).map((bin) => [
    bin.from,
    bin.to,
    bin.observed,
    bin.expected,
    residualOf(bin),
  ]),
]

const sizeOf = ({ from, to }: Bin): number => to - from + 1
const middleOf = ({ from, to }: Bin): number => (from + to) / 2
const nameOf = ({ from, to }: Bin): string =>
  from === to ? `${from}` : `${grouped(from)} to ${grouped(to)}`

const meanSizeOf = (bins: readonly Bin[]): number =>
  (bins[bins.length - 1].to + 1 - bins[0].from) / bins.length

/** Bins differ in size by one value, so each count is scaled to a bin of the mean size. */
const heightOf = (count: number, bin: Bin, bins: readonly Bin[]): number =>
  (count * meanSizeOf(bins)) / sizeOf(bin)

function countTraces({ bins, biased, total }: Report, palette: Palette, color: string): Data[] {
  const x = bins.map(middleOf)
  const isBinned = bins.some((bin) => sizeOf(bin) > 1)
  const line = { x, hoverinfo: 'skip', mode: 'lines' } as const
  const bias: Data = {
    ...line,
    name: 'Predicted bias',
    y: bins.map((bin, i) => heightOf(biased?.[i] ?? 0, bin, bins)),
    line: { color: palette.bad, width: 2.5, dash: 'dot', shape: 'hvh' },
  }
  return [
    {
      type: 'bar',
      name: plural(total, 'sample'),
      x,
      y: bins.map((bin) => heightOf(bin.observed, bin, bins)),
      width: bins.map((bin) => 0.84 * sizeOf(bin)),
      marker: { color },
      opacity: 0.6,
      hovertext: bins.map(
        (bin) =>
          `${nameOf(bin)}: ${grouped(bin.observed)} drawn, ${bin.expected.toLocaleString('en', { maximumFractionDigits: 2 })} expected`,
      ),
      hoverinfo: 'text',
    },
    {
      ...line,
      name: 'Exact distribution',
      mode: isBinned ? 'lines' : 'lines+markers',
      y: bins.map((bin) => heightOf(bin.expected, bin, bins)),
      line: { color: palette.ink, width: isBinned ? 2.5 : 1.2 },
      marker: { size: 6 },
    },
    ...(biased ? [bias] : []),
  ]
}

function residualTrace({ bins }: Report, palette: Palette): Data {
  const y = bins.map(residualOf)
  return {
    type: 'bar',
    yaxis: 'y2',
    showlegend: false,
    x: bins.map(middleOf),
    y,
    width: bins.map((bin) => 0.6 * sizeOf(bin)),
    marker: {
      color: y.map((residual) => (Math.abs(residual ?? 0) > 4 ? palette.bad : palette.muted)),
    },
    hovertemplate: '%{y:+.1f} standard deviations<extra></extra>',
  }
}

interface Props {
  report?: Report
  height: number
  isLog?: boolean
  hasResiduals?: boolean
}

export function Histogram({ report, height, isLog, hasResiduals }: Props): ReactElement {
  const draw: Draw = useCallback(
    (palette, width) => {
      if (!report)
        return { data: [], layout: { xaxis: { visible: false }, yaxis: { visible: false } } }
      const { bins } = report
      const size = meanSizeOf(bins)
      const isNoise = bins[0].from < 0
      const tallest = Math.max(
        ...bins.map((bin) => heightOf(Math.max(bin.observed, bin.expected), bin, bins)),
      )
      const furthest = Math.max(3.5, ...bins.map((bin) => Math.abs(residualOf(bin) ?? 0)))
      const fixed = { fixedrange: true, automargin: false }
      const layout: Partial<Layout> = {
        margin: { ...MARGINS, t: width > 500 ? 26 : 46, b: 42 },
        xaxis: {
          ...fixed,
          title: { text: size > 1 ? `Value, in bins of about ${Math.round(size)}` : 'Value' },
          range: [bins[0].from - 0.5, bins[bins.length - 1].to + 0.5],
          anchor: hasResiduals ? 'y2' : 'y',
          tickformat: ',',
          showgrid: false,
          zeroline: false,
        },
        yaxis: {
          ...fixed,
          title: { text: 'Count' },
          domain: [hasResiduals ? 0.31 : 0, 1],
          type: isLog ? 'log' : 'linear',
          range: isLog ? [Math.log10(0.2), Math.log10(2 * tallest)] : [0, 1.08 * tallest],
          dtick: isLog ? 1 : undefined,
          exponentformat: 'SI',
        },
      }
      const data = countTraces(report, palette, isNoise ? palette.secret : palette.public)
      if (!hasResiduals) return { data, layout }

      const edge = furthest > 6 ? Math.floor(furthest) : 2
      layout.yaxis2 = {
        ...fixed,
        title: { text: 'Residual' },
        domain: [0, 0.24],
        range: [-1.1 * furthest, 1.1 * furthest],
        tickvals: [-edge, edge],
        ticktext: [`−${edge}σ`, `+${edge}σ`],
        showgrid: false,
      }
      const band = { x0: 0, x1: 1, y0: -2, y1: 2, fillcolor: palette.grid, line: { width: 0 } }
      layout.shapes = [{ type: 'rect', xref: 'paper', yref: 'y2', layer: 'below', ...band }]
      return { data: [...data, residualTrace(report, palette)], layout }
    },
    [report, isLog, hasResiduals],
  )
  const title = report ? samplerNamed(report.sampler).title : 'No samples yet'
  return <Plot label={`${title}: counts over the exact distribution`} height={height} draw={draw} />
}
