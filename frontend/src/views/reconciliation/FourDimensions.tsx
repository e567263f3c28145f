import { type ReactElement, useCallback, useMemo } from 'react'
import { grouped } from '#host/peers/describe.ts'
import { agree, leanOf } from '#host/reconciliation/scene.ts'
import { AXIS_PAIRS } from '#host/reconciliation/slices.ts'
import { wrapped } from '#host/reconciliation/vectors.ts'

import type { ViewProps } from '../../app/views.ts'
import { integerParam, useParam } from '../../state/params.ts'
import { Readout, Slider } from '../../ui/controls.tsx'

import { Figure } from '../../ui/Figure.tsx'
import { useComputed } from '../../ui/hooks.ts'
import { Formula, More } from '../../ui/More.tsx'
import { Stepper } from '../../ui/Stepper.tsx'
import { CUT_NAMES, Cuts } from './Cuts.tsx'
import { ask } from './client.ts'
import { Verdict } from './marks.tsx'
import { MagnifyControl, PointControls } from './PointControls.tsx'
import { exampleOf, MAGNIFY, useRunPoints } from './points.ts'
import { Shadow } from './Shadow.tsx'
import { SlicePicture } from './SlicePicture.tsx'
import { Panel, SIDE, Waiting } from './Stage.tsx'
import { sceneTable } from './tables.ts'
import { listed } from './words.ts'

const EXAMPLE = exampleOf(4)
const YAW = integerParam('yaw', 24, 0, 359)
const PITCH = integerParam('pitch', 18, 0, 359)
const FOURTH = integerParam('fourth', 0, 0, 359)
/** 0 is the plane through both points, and the rest run along two axes. */
const CUT = integerParam('cut', 0, 0, AXIS_PAIRS.length)

export function FourDimensions({ snapshot }: ViewProps): ReactElement {
  const { q } = snapshot.scheme
  const points = useRunPoints(snapshot, EXAMPLE)
  const { known, dither } = points
  const [factor] = useParam(MAGNIFY)
  const [cut, setCut] = useParam(CUT)
  const [[yaw, setYaw], [pitch, setPitch]] = [useParam(YAW), useParam(PITCH)]
  const [fourth, setFourth] = useParam(FOURTH)
  const found = useComputed(
    useCallback(() => ask('fourDimensions', q, known, dither, factor), [q, known, dither, factor]),
  )
  const angles = useMemo(() => [yaw, pitch, fourth] as const, [yaw, pitch, fourth])
  const turn = useCallback(
    (...degrees: [yaw: number, pitch: number]) => {
      const [nextYaw, nextPitch] = wrapped(degrees.map(Math.round), 360)
      setYaw(nextYaw)
      setPitch(nextPitch)
    },
    [setYaw, setPitch],
  )
  if (!found) return <Waiting />

  const { scene, at, slices } = found

  const margin = grouped(Math.abs(leanOf(scene.hinted.alice)))
  return (
    <>
      <Figure
        wide
        isWithheld={points.isSecret}
        name="four"
        title="NewHope spends four numbers on a bit, and the diamond becomes the 24-cell"
        caption={
          <>
            After the correction Bob is inside the small green cell, and Alice gets his bit if she
            is inside the large one. Only a slice shows that for certain: magnify the error until
            she crosses into the other colour. A wall between equal colours just wraps round mod q.
          </>
        }
        table={() => sceneTable(scene)}
        controls={
          <>
            <Slider
              label="Turn through the fourth axis"
              shown={`${fourth}°`}
              value={fourth}
              min={0}
              max={359}
              onChange={setFourth}
            />
            <Stepper noun="degree" step={fourth} last={359} intervalMs={30} onChange={setFourth} />
            <MagnifyControl />
            <Readout label="Bob's point">{listed(scene.bob)}</Readout>
            <Readout label="Alice's error">{listed(scene.error)}</Readout>
            <Readout label="Alice's margin">
              {margin} {agree(scene.hinted) ? 'to spare' : 'past the threshold'}
            </Readout>
            <PointControls points={points} />
          </>
        }
      >
        <div className="side-by-side with-cuts">
          <Panel
            interactive
            title="Its shadow: drag to turn it"
            subtitle="24 corners, 96 edges, and the slice inside"
            label="A projection of the 24-cell, with both points and the slice inside it"
            footing={
              <tspan fill="var(--public)">Bob sends the hint “{scene.hint.join(',')}”</tspan>
            }
          >
            <Shadow
              angles={angles}
              at={at}
              slice={slices[cut]}
              bit={scene.hinted.bob.bit}
              onTurn={turn}
            />
          </Panel>
          <Panel
            title="An exact slice"
            subtitle={
              cut === 0
                ? 'The plane through the centre, Bob and Alice'
                : `The plane through Alice along ${CUT_NAMES[cut].replace(',', ' and')}`
            }
            label="A plane's cut through Bob's cell and its neighbours"
            footing={<Verdict {...scene.hinted} />}
          >
            <SlicePicture
              slice={slices[cut]}
              points={cut === 0 ? at : { alice: at.alice }}
              side={SIDE}
              hasSubCell
            />
          </Panel>
          <Cuts slices={slices} at={at} chosen={cut} onChoose={setCut} />
        </div>
      </Figure>
      <More title="The mathematics">
        <p>
          In units of q, the lattice holds the whole points and those shifted by g = (½, ½, ½, ½).
          The point 0 has 24 nearest neighbours, so its cell has 24 walls, each an octahedron.
        </p>
        <Formula>{'|x_0| + |x_1| + |x_2| + |x_3| \\le 1, \\qquad |x_j| \\le \\tfrac12'}</Formula>
        <p>
          The first rule makes 16 walls, with the other bit behind them. The second makes 8, which
          only wrap round mod q to the same bit. So decoding tests the sum alone, and the margin is
          how far that sum is from its limit. Bob's sub-cell takes up a quarter of it, which leaves
          3q/4 for the four errors together.
        </p>
      </More>
    </>
  )
}
