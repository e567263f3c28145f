/** The stream of words as a tape, and the way from one of them to its entry of a. */
import { memo, type ReactElement, useMemo } from 'react'
import { grouped } from '#host/peers/describe.ts'
import type { Word } from '#host/samplers/lessons.ts'
import { pressable } from '../../ui/Drawing.tsx'
import { Fold, type FoldScales, foldScales, MARGINS, WORDS } from './Fold.tsx'

const TAPE = { cell: 84, height: 50 }
/** The pixels above and below the rows. */
const FOLD = { top: 82, bottom: 86 }

const lineOfA = ({ top, row, rows }: FoldScales): number => top + row * rows + FOLD.bottom / 2

interface Props {
  words: readonly Word[]
  at: number
  q: number
  width: number
  height: number
  onPick(at: number): void
}

/** Spreads the words over the height of a row, by the golden ratio, the first in its middle. */
const heightOf = ({ y, row }: FoldScales, words: readonly Word[], at: number): number =>
  y(words[at].word) + (row - 13) * (((0.618 * at + 0.5) % 1) - 0.5)

const AllWords = memo(function AllWords(props: {
  scales: FoldScales
  words: readonly Word[]
}): ReactElement {
  const { scales, words } = props
  const marks = (isKept: boolean, mark: (x: number, y: number) => string): string =>
    words
      .map(({ word, entry }, at) =>
        !!entry === isKept ? mark(scales.x(word), heightOf(scales, words, at)) : '',
      )
      .join('')
  return (
    <g strokeLinecap="round">
      <path
        d={marks(true, (x, y) => `M${x} ${y}h0`)}
        stroke="var(--public)"
        strokeWidth={scales.width > 600 ? 4 : 2.5}
      />
      <path
        d={marks(false, (x, y) => `M${x - 2.5} ${y - 2.5}l5 5m0-5-5 5`)}
        stroke="var(--bad)"
        strokeWidth={1.4}
      />
      <path
        d={marks(true, (x) => `M${x} ${lineOfA(scales) - 9}v18`)}
        stroke="var(--public)"
        strokeOpacity={0.4}
      />
    </g>
  )
})

const fateOf = ({ entry }: Word): string => (entry ? `a[${entry.index}]` : '× rejected')

function TapeCell({
  word,
  entry,
  isChosen,
  width,
}: Word & { isChosen: boolean; width: number }): ReactElement {
  const colour = entry ? 'var(--public)' : 'var(--bad)'
  return (
    <>
      <rect
        x={2}
        y={1}
        width={width - 4}
        height={TAPE.height}
        rx={7}
        fill={colour}
        fillOpacity={0.08}
        stroke={isChosen ? 'var(--focus)' : 'none'}
        strokeWidth={2.5}
      />
      <text x={width / 2} y={23} fontSize={16} fontWeight={650}>
        {`${grouped(word)} `}
      </text>
      <text x={width / 2} y={42} fontSize={13} fontWeight={550} fill={colour}>
        {fateOf({ word, entry })}
      </text>
    </>
  )
}

export function WordDrop({ words, at, q, width, height, onPick }: Props): ReactElement {
  const scales = useMemo(
    () => foldScales(q, width, FOLD.top, height - FOLD.top - FOLD.bottom),
    [q, width, height],
  )
  const tapeWidth = width - MARGINS.l - MARGINS.r
  const cells = Math.max(1, Math.floor(tapeWidth / TAPE.cell))
  const cell = tapeWidth / cells
  const first = at - (at % cells)
  const { word, entry } = words[at]
  const [x, y] = [scales.x(word), heightOf(scales, words, at)]
  const from = MARGINS.l + cell * (at - first + 0.5)
  const rejects = `${grouped(WORDS % q)} words`
  const note =
    width > 600 ? `The last ${rejects} do not fill a row, so they are rejected` : 'Rejected'
  const way = `M${from} ${TAPE.height + 1}C${from} ${FOLD.top} ${x} ${TAPE.height} ${x} ${FOLD.top}V${entry ? lineOfA(scales) : y}`
  const labelX = Math.min(Math.max(x, MARGINS.l + 64), width - MARGINS.r - 64)

  return (
    <>
      <g textAnchor="end" fontWeight={650}>
        <text x={MARGINS.l - 8} y={31}>
          Words
        </text>
        <text x={MARGINS.l - 12} y={lineOfA(scales) + 6} fontSize={18}>
          a
        </text>
      </g>
      {words.slice(first, first + cells).map((each, i) => (
        <g
          // biome-ignore lint/suspicious/noArrayIndexKey: a cell is its place on the tape
          key={i}
          transform={`translate(${MARGINS.l + cell * i} 0)`}
          textAnchor="middle"
          {...pressable(
            `${grouped(each.word)} ${fateOf(each)}`,
            () => onPick(first + i),
            first + i === at,
          )}
        >
          <TapeCell {...each} isChosen={first + i === at} width={cell} />
        </g>
      ))}
      <Fold scales={scales} note={note} isRejecting>
        <AllWords scales={scales} words={words} />
      </Fold>
      <g fill="var(--muted)" fontSize={13}>
        <text x={MARGINS.l} y={lineOfA(scales) - 16}>
          0
        </text>
        <text x={width - MARGINS.r} y={lineOfA(scales) - 16} textAnchor="end">
          q − 1 = {grouped(q - 1)}
        </text>
      </g>
      <path d={way} fill="none" stroke="var(--focus)" strokeWidth={2.5} />
      <g fill="var(--focus)" stroke="var(--surface)" strokeWidth={2}>
        <circle cx={x} cy={y} r={entry ? 7 : 11} />
        {entry ? (
          <circle cx={x} cy={lineOfA(scales)} r={8} />
        ) : (
          <path d={`M${x - 4} ${y - 4}l8 8m0-8-8 8`} />
        )}
      </g>
      {entry && (
        <text
          x={labelX}
          y={lineOfA(scales) + 32}
          textAnchor="middle"
          fontSize={17}
          fontWeight={650}
        >
          a[{entry.index}] = {grouped(entry.value)}
        </text>
      )}
    </>
  )
}
