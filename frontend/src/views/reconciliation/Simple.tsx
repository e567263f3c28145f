import { type ReactElement, useCallback, useMemo } from 'react'
import { bitAt } from '#host/bytes.ts'
import { plural } from '#host/peers/describe.ts'
import type { ViewProps } from '../../app/views.ts'
import { integerParam, useKeyBit, useParam } from '../../state/params.ts'
import { Readout, Segmented, Slider } from '../../ui/controls.tsx'
import { Figure } from '../../ui/Figure.tsx'
import { useComputed } from '../../ui/hooks.ts'
import { Formula, More } from '../../ui/More.tsx'

import { ask } from './client.ts'
import { MagnifyControl, PointControls } from './PointControls.tsx'
import { exampleOf, MAGNIFY, useRunPoints } from './points.ts'
import { Gauge, Rings } from './Rings.tsx'
import { Waiting } from './Stage.tsx'
import { groupTable } from './tables.ts'
import { listed } from './words.ts'

const MOST_BITS = 6
const WIDTH = integerParam('kept', 3, 1, MOST_BITS)
/** Relative to the run's own bit, which may be a secret. */
const FLIP = integerParam('flip', 0, 0, 1)

export function Simple({ snapshot }: ViewProps): ReactElement {
  const { scheme, trace } = snapshot
  const { q, group } = scheme
  const points = useRunPoints(
    snapshot,
    useMemo(() => exampleOf(group), [group]),
  )
  const { known } = points
  const [keyBit] = useKeyBit()
  const [factor] = useParam(MAGNIFY)
  const [width, setWidth] = useParam(WIDTH)
  const [flip, setFlip] = useParam(FLIP)
  const bits = trace.bytes.nu ?? trace.bytes.nu_prime
  const bitOfRun = bits ? bitAt(bits, keyBit) : 1
  const bit = bitOfRun ^ flip
  const encoding = useComputed(
    useCallback(
      () => ask('encoding', q, known, factor, bit, width),
      [q, known, factor, bit, width],
    ),
  )
  if (!encoding) return <Waiting />

  const { bob, alice, encoded, sum, compressed, marks, decoded } = encoding
  return (
    <>
      <Figure
        wide
        isWithheld={points.isSecret}
        name="simple"
        title="In the Simple schemes, Bob chooses the bit and hides it under v"
        caption={
          <>
            Each track is one coefficient. Alice's v′ nearly cancels Bob's v, which leaves his bit,
            their small error, and what compression lost. Keep fewer bits or magnify the error until
            she misreads it.
            {scheme.method === 'reconcile' &&
              ' This run used a hint; only its numbers are borrowed.'}
          </>
        }
        table={() =>
          groupTable(bob.length, {
            'bob bit': encoding.bit,
            encoded,
            bob,
            sum,
            compressed,
            decompressed: compressed.map((t) => marks[t]),
            alice,
            difference: decoded.point,
            'alice bit': decoded.bit,
          })
        }
        controls={
          <>
            <Segmented
              label="Bob's bit"
              value={bit}
              options={[0, 1].map((value) => ({ value, label: String(value) }))}
              onChange={(next) => setFlip(next ^ bitOfRun)}
            />
            <Slider
              label="Compression keeps"
              shown={plural(width, 'bit')}
              value={width}
              min={1}
              max={MOST_BITS}
              onChange={setWidth}
            />
            <MagnifyControl />
            <Readout label="Bob's v">{listed(bob)}</Readout>
            <Readout label="Alice's v′">{listed(alice)}</Readout>
            <PointControls points={points} />
          </>
        }
      >
        <Rings encoding={encoding} />
        <Gauge encoding={encoding} />
      </Figure>
      <More title="The mathematics">
        <p>For each of the D coefficients of a bit m, Bob keeps B bits and sends t.</p>
        <Formula>
          {
            'c = v + m \\left\\lfloor \\tfrac{q}{2} \\right\\rfloor \\bmod q, \\qquad t = \\left\\lfloor \\frac{2^B c}{q} \\right\\rceil \\bmod 2^B'
          }
        </Formula>
        <Formula>
          {
            "x = v' - \\left\\lfloor \\frac{t q}{2^B} \\right\\rceil \\bmod q, \\qquad m' = 1 \\iff \\sum_j \\left| x_j - \\left\\lfloor \\tfrac{q}{2} \\right\\rfloor \\right| < \\left\\lfloor \\frac{Dq}{4} \\right\\rfloor"
          }
        </Formula>
        <p>
          The real schemes keep B = 3. Bob's bit is already uniform, so there is no dither. ML-KEM
          works the same way, with one coefficient for each bit.
        </p>
      </More>
    </>
  )
}
