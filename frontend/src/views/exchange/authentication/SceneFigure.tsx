import './authentication.css'
import { type ReactElement, type ReactNode, useCallback } from 'react'
import { hex } from '#host/bytes.ts'
import type { Scene } from '#host/mallory/scene.ts'
import { conditionsOf } from '#host/peers/describe.ts'
import { integerParam, useParam } from '../../../state/params.ts'
import type { Table } from '../../../ui/export.ts'
import { Figure } from '../../../ui/Figure.tsx'
import { Stepper } from '../../../ui/Stepper.tsx'
import { piecesOf } from './cast.tsx'
import { Sequence } from './Sequence.tsx'
import { beatsOf, headlineOf, keyOf, MOST_BEATS } from './story.ts'

/** The default is the last, however many the scene has. */
const BEAT = integerParam('beat', MOST_BEATS, 1, MOST_BEATS)
const READING_MS = 4000

const CHECKS =
  'A signature claims 30 places out of 512. The verifier works them out again from the message ' +
  'and the pinned key, and the two rows must agree. '

function tableOf(scene: Scene): Table {
  const { outcomes, heard, mallory, authentication, isPrivate } = scene
  const key = isPrivate ? 'fingerprint of key' : 'key'
  const messages = [
    ['sent by Alice', 'msgA', outcomes.keygen.message],
    ['heard by Bob', 'msgA', heard.msgA],
    ['sent by Bob', 'msgB', outcomes.encaps?.message],
    ['heard by Alice', 'msgB', heard.msgB],
  ] as const
  const values = {
    'fingerprint pinned by Alice': authentication?.fingerprints.pinned.alice,
    'fingerprint pinned by Bob': authentication?.fingerprints.pinned.bob,
    ...Object.fromEntries(
      messages.flatMap(([where, message, whole]) =>
        (whole ? piecesOf(scene, message, whole) : []).map(({ name, bytes }) => [
          `${name} ${where}`,
          bytes,
        ]),
      ),
    ),
    [`${key} of Alice`]: keyOf(scene, 'alice'),
    [`${key} of Bob`]: keyOf(scene, 'bob'),
    [`${key} of Mallory with Alice`]: mallory?.keys.alice,
    [`${key} of Mallory with Bob`]: mallory?.keys.bob,
  }
  const rows = Object.entries(values).flatMap(([name, bytes]) =>
    bytes ? [[name, bytes.length, hex(bytes)]] : [],
  )
  return [['value', 'bytes', 'hex'], ...rows]
}

export function SceneFigure(props: {
  name: string
  scene: Scene
  controls?: ReactNode
}): ReactElement {
  const { name, scene, controls } = props
  const beats = beatsOf(scene)
  const [wanted, setBeat] = useParam(BEAT)
  const count = beats.length
  const number = Math.min(wanted, count)
  const goTo = useCallback(
    (next: number) => setBeat(next + 1 < count ? next + 1 : MOST_BEATS),
    [count, setBeat],
  )
  const conditions = new Set(
    Object.values(scene.peers)
      .filter(({ board }) => board)
      .map(conditionsOf),
  )
  return (
    <Figure
      wide
      name={name}
      title={headlineOf(scene)}
      table={() => tableOf(scene)}
      caption={`${scene.authentication ? CHECKS : ''}${[...conditions].join(' ')}`}
    >
      <div className="scene">
        <div className="narration">
          <Stepper
            noun="step"
            step={number - 1}
            last={count - 1}
            intervalMs={READING_MS}
            onChange={goTo}
          />
          <p aria-live="polite">
            <b>
              {number} of {count}
            </b>{' '}
            {beats[number - 1].sentence}
          </p>
          {controls}
        </div>
        <Sequence scene={scene} shown={beats.slice(0, number).map(({ beat }) => beat)} />
      </div>
    </Figure>
  )
}
