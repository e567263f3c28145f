import { type ReactElement, useCallback } from 'react'
import { agree } from '#host/reconciliation/scene.ts'
import type { ViewProps } from '../../app/views.ts'
import { Readout } from '../../ui/controls.tsx'
import { Figure } from '../../ui/Figure.tsx'
import { useComputed } from '../../ui/hooks.ts'
import { Formula, More } from '../../ui/More.tsx'
import { ask } from './client.ts'
import { Verdict } from './marks.tsx'
import { correctionOf, HintPlane, RoundingPlane } from './Planes.tsx'
import { PointControls } from './PointControls.tsx'
import { movedParam, useMovablePoints } from './points.ts'
import { Panel, Waiting } from './Stage.tsx'
import { BORDER } from './Torus.tsx'
import { sceneTable } from './tables.ts'
import { listed } from './words.ts'

const POINTS = movedParam('at2', { bob: [4150, 8950], error: [-2900, -300] })

const tilingOfPlane = () => ask('tiling', 2, BORDER + 0.02)

export function TwoDimensions({ snapshot }: ViewProps): ReactElement {
  const { q } = snapshot.scheme
  const points = useMovablePoints(snapshot, POINTS)
  const { known, dither } = points
  const tiling = useComputed(tilingOfPlane)
  const scene = useComputed(useCallback(() => ask('scene', q, known, dither), [q, known, dither]))
  if (!tiling || !scene) return <Waiting />

  const { plain } = scene
  return (
    <>
      <Figure
        wide
        isWithheld={points.isSecret}
        name="plane"
        title="JarJar spends two numbers on a bit, so that only their total error counts"
        caption={
          <>
            Drag Bob and Alice. The square wraps round at its edges. Eve cannot tell which of the
            hint's two sub-cells Bob is in. Alice can, from anywhere inside the dashed diamond, and
            the green arrows show how.
          </>
        }
        table={() => sceneTable(scene)}
        controls={
          <>
            <Readout label="Bob's point">{listed(scene.bob)}</Readout>
            <Readout label="Alice's error">{listed(scene.error)}</Readout>
            <Readout label="Correction, the same for both">{listed(correctionOf(scene))}</Readout>
            <Readout label="Plain rounding would give">
              {plain.bob.bit} and {plain.alice.bit}: they {agree(plain) ? 'agree' : 'differ'}
            </Readout>
            <PointControls points={points} />
          </>
        }
      >
        <div className="side-by-side">
          <Panel
            interactive
            title="Bob names his sub-cell"
            subtitle="Each hint names two: one gives 0, the other 1"
            label="The square mod q, cut into sub-cells that are labelled with their hints"
            footing={
              <tspan fill="var(--public)">Bob sends the hint “{scene.hint.join(',')}”</tspan>
            }
          >
            <HintPlane
              scene={scene}
              tiling={tiling}
              held={points.moved ?? scene}
              onMove={points.move}
            />
          </Panel>
          <Panel
            title="Both make the same move, then round"
            subtitle="It takes that sub-cell to the middle of a cell"
            label="The lattice and its Voronoi cells, with both points before and after correction"
            footing={<Verdict {...scene.hinted} />}
          >
            <RoundingPlane scene={scene} tiling={tiling} />
          </Panel>
        </div>
      </Figure>
      <More title="The mathematics">
        <p>
          In units of q, the lattice is spanned by (1, 0) and g = (½, ½). A Voronoi cell holds
          whatever is nearest to one lattice point. The cells of whole points give 1, and the others
          give 0. The sub-cells are the cells of the same lattice at a quarter of the size, and the
          hint r is the nearest of its points, in that basis, mod 4.
        </p>
        <Formula>
          {
            'x = \\left(\\frac{v}{q} - \\frac{r_0\\,(1, 0) + r_1\\,g}{4}\\right) \\;\\mathrm{mod}^{\\pm}\\, 1'
          }
        </Formula>
        <Formula>{'\\mathrm{bit} = 1 \\iff |x_0| + |x_1| < \\tfrac12'}</Formula>
        <p>
          Bob's sub-cell takes up a quarter of that distance, so the two errors are safe while their
          sizes add up to less than 3q/8: twice what one number alone can bear.
        </p>
      </More>
    </>
  )
}
