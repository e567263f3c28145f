import { type ReactElement, useCallback } from 'react'
import { grouped } from '#host/peers/describe.ts'
import type { Span } from '#host/reconciliation/scene.ts'
import type { ViewProps } from '../../app/views.ts'
import { Readout, Slider } from '../../ui/controls.tsx'
import { Figure } from '../../ui/Figure.tsx'
import { useComputed } from '../../ui/hooks.ts'
import { Formula, More } from '../../ui/More.tsx'
import { offset } from '../../ui/numbers.ts'
import { ask } from './client.ts'
import { Dial } from './Dial.tsx'
import { Verdict } from './marks.tsx'
import { PointControls } from './PointControls.tsx'
import { movedParam, useMovablePoints } from './points.ts'
import { Panel, Waiting } from './Stage.tsx'
import { sceneTable } from './tables.ts'

const POINTS = movedParam('at1', { bob: [2700], error: [750] })

const tilingOfLine = () => ask('tiling', 1, 0.5)
const sizeOf = (spans: readonly Span[]): number =>
  spans.reduce((sum, [first, last]) => sum + last - first + 1, 0)

export function OneDimension({ snapshot }: ViewProps): ReactElement {
  const { n, q } = snapshot.scheme
  const { v, v_prime } = snapshot.trace.polys
  const points = useMovablePoints(snapshot, POINTS)
  const { known, dither, move } = points
  const tiling = useComputed(tilingOfLine)
  const scene = useComputed(useCallback(() => ask('scene', q, known, dither), [q, known, dither]))
  const error = scene?.error[0] ?? 0
  const danger = useComputed(useCallback(() => ask('danger', q, error, dither), [q, error, dither]))
  const inRun = useComputed(
    useCallback(async () => v && v_prime && ask('singleFailures', q, v, v_prime), [q, v, v_prime]),
  )
  if (!tiling || !scene || !danger) return <Waiting />

  const held = points.moved ?? scene
  const dial = (method: 'plain' | 'hinted', title: string, subtitle: string): ReactElement => (
    <Panel
      interactive
      title={title}
      subtitle={subtitle}
      label={`The circle mod q. ${title}.`}
      footing={<Verdict {...scene[method]} />}
    >
      <Dial
        method={method}
        scene={scene}
        tiling={tiling}
        danger={danger[method]}
        held={held}
        onMove={move}
      />
    </Panel>
  )
  const compared = (plain: number, hinted: number): string =>
    `${grouped(plain)} plain, ${grouped(hinted)} with a hint`
  return (
    <>
      <Figure
        wide
        isWithheld={points.isSecret}
        name="circle"
        title="Each side turns its own secret number into a bit. Near a boundary, that takes a hint"
        caption={
          <>
            Drag Bob (B) and Alice (A) round the numbers mod q = {grouped(q)}. They differ whenever
            Bob is on a red arc. Each hint names two opposite arcs, one for each bit: Alice knows
            which of them she is near, and Eve does not.
          </>
        }
        table={() => sceneTable(scene)}
        controls={
          <>
            <Slider
              label="Bob's number"
              shown={grouped(scene.bob[0])}
              value={held.bob[0]}
              min={0}
              max={q - 1}
              onChange={(value) => move({ ...held, bob: [value] })}
            />
            <Slider
              label="Alice's error"
              shown={offset(error)}
              value={held.error[0]}
              min={-(q >> 1)}
              max={q >> 1}
              onChange={(value) => move({ ...held, error: [value] })}
            />
            <Readout label="Bob's numbers that fail with this error">
              {compared(sizeOf(danger.plain), sizeOf(danger.hinted))}
            </Readout>
            {inRun && (
              <Readout label={`Failures in this run's ${grouped(n)} numbers`}>
                {compared(inRun.plain, inRun.hinted)}
              </Readout>
            )}
            <PointControls points={points} />
          </>
        }
      >
        <div className="side-by-side">
          {dial('plain', 'Plain rounding', 'The boundary is fixed, and may fall between them')}
          {dial(
            'hinted',
            `Bob sends the hint “${scene.hint[0]}”`,
            'Both turn the boundary well away from his arc',
          )}
        </div>
      </Figure>
      <More title="The mathematics">
        <p>The hint is the nearest eighth of the circle to Bob's number v, counted mod 4.</p>
        <Formula>{'r = \\left\\lfloor \\frac{8v}{q} \\right\\rceil \\bmod 4'}</Formula>
        <p>
          Each side subtracts r eighths, and takes 1 if what is left is nearer to 0 than to q/2.
        </p>
        <Formula>
          {
            '\\mathrm{bit} = 1 \\iff \\left| \\left(v - \\frac{rq}{8}\\right) \\;\\mathrm{mod}^{\\pm}\\, q \\right| < \\frac{q}{4}'
          }
        </Formula>
        <p>
          Bob is then within q/16 of the middle of his half, so any error below 3q/16 is safe. The
          hint chooses the boundary, so the bit need not be the one that plain rounding gives.
        </p>
      </More>
    </>
  )
}
