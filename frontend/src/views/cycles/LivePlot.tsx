import { type ReactElement, useCallback } from 'react'
import { OPERATIONS } from '#host/peers/peer.ts'
import { ROLE_IN } from '#host/runs/run.ts'
import { Figure } from '../../ui/Figure.tsx'
import { type Draw, Plot } from '../../ui/Plot.tsx'
import { CONDITION_COLUMNS, conditionCells } from './conditions.ts'
import { type Tally, WINDOW } from './tally.ts'

const firstIn = ({ count, recent }: Tally): number => count - recent.keygen.length + 1

export function LivePlot({ tally }: { tally: Tally }): ReactElement {
  const { recent, count, board } = tally
  const first = firstIn(tally)
  const draw: Draw = useCallback(
    (palette) => ({
      data: OPERATIONS.map((op) => ({
        name: op,
        x0: first,
        y: [...recent[op]],
        mode: 'lines',
        line: {
          color: palette[ROLE_IN[op]],
          shape: 'hvh',
          dash: op === 'decaps' ? 'dot' : 'solid',
        },
        hovertemplate: `${op}: %{y:,} cycles<extra></extra>`,
      })),
      layout: {
        showlegend: false,
        margin: { r: 70 },
        xaxis: {
          title: { text: 'Reading' },
          range: [first, Math.min(Math.max(count, 20), first + WINDOW)],
          fixedrange: true,
        },
        yaxis: {
          title: { text: `Cycles, ${board.origin}` },
          range: [0, 1.1 * Math.max(...recent.encaps)],
          fixedrange: true,
        },
        annotations: OPERATIONS.map((op) => ({
          text: `<b>${op}</b>`,
          font: { color: palette[ROLE_IN[op]], size: 14 },
          x: count,
          y: recent[op].at(-1),
          xanchor: 'left',
          showarrow: false,
        })),
      },
    }),
    [recent, count, first, board.origin],
  )
  return (
    <Figure
      name="live-cycles"
      title="Live counts"
      caption="Each reading is two fresh exchanges with the browser, one in each role. A step up or down is one more or one fewer block of SHAKE-128 for the public a."
      table={() => [
        ['reading', ...OPERATIONS, ...CONDITION_COLUMNS],
        ...recent.keygen.map((_, i) => [
          first + i,
          ...OPERATIONS.map((op) => recent[op][i]),
          ...conditionCells(board),
        ]),
      ]}
    >
      <Plot label="Cycles of each operation in the latest exchanges" height={300} draw={draw} />
    </Figure>
  )
}
