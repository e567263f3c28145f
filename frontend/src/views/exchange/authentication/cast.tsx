/** A scene as cards, in order of time, each with its place in a grid of lanes and rows. */
import type { ReactElement } from 'react'
import { fieldIn, fieldsOf, type MessageName } from '#host/ake/protocol.ts'
import { sameBytes } from '#host/bytes.ts'
import type { Scene } from '#host/mallory/scene.ts'
import type { Role } from '#host/runs/run.ts'
import { AuthCheck, Fingerprints, KeyCard, Note, SignatureCheck, type Size } from './cards.tsx'
import { Beforehand, Packet, type Piece } from './Packet.tsx'
import { type Beat, COLOURS, keyOf, keysMatch, knowsKeyOf, NAMES, otherOf } from './story.ts'

const ROLES = ['alice', 'bob'] as const

/** The wire is whole, or else in two halves: on Alice's side of Mallory, and on Bob's. */
export type Lane = Role | 'wire' | `by-${Role}`
export type Row = 'pins' | 'offer' | 'answer' | 'sig2' | 'auth' | 'keys'

export interface Placed {
  readonly lane: Lane
  readonly row: Row
  readonly beat: Beat
  draw(size: Size, isColumn: boolean): ReactElement
}

export function piecesOf(scene: Scene, message: MessageName, bytes: Uint8Array): Piece[] {
  if (!scene.authentication) return [{ name: message === 'msgA' ? 'offer' : 'answer', bytes }]
  return fieldsOf(message).map((name) => ({ name, bytes: fieldIn(bytes, name) }))
}

const note = (title: string, lines: string[]) => (size: Size) => (
  <Note {...size} title={title} lines={lines} />
)

function introductions({ authentication, mallory }: Scene): Placed[] {
  const place = { row: 'pins', beat: 'introduction' } as const
  if (!authentication) {
    return ROLES.map((lane) => ({
      ...place,
      lane,
      draw: note(`${NAMES[lane]} has pinned no key`, [`Anyone could be ${NAMES[otherOf(lane)]}.`]),
    }))
  }
  const { own, pinned, mallory: hers } = authentication.fingerprints
  const sides = ROLES.map((lane): Placed => {
    const other = otherOf(lane)
    const owner = sameBytes(pinned[lane], own[other]) ? other : 'mallory'
    const prints = [
      { label: 'Own fingerprint', fingerprint: own[lane], owner: lane },
      { label: `Pinned as ${NAMES[other]}`, fingerprint: pinned[lane], owner },
    ] as const
    return { ...place, lane, draw: (size) => <Fingerprints {...size} prints={[...prints]} /> }
  })
  if (!mallory)
    return [...sides, { ...place, lane: 'wire', draw: (size) => <Beforehand {...size} /> }]
  const prints = [{ label: "Mallory's fingerprint", fingerprint: hers, owner: 'mallory' } as const]
  const draw = ({ width, height }: Size): ReactElement => (
    <g transform={`translate(${Math.max(0, width / 2 - 180)} 0)`}>
      <Fingerprints width={Math.min(width, 360)} height={height} prints={prints} />
    </g>
  )
  return [...sides, { ...place, lane: 'wire', draw }]
}

/** A message as it was sent and, beyond Mallory, as it arrived. */
function crossing(scene: Scene, author: Role, sent: Uint8Array, heard: Uint8Array): Placed[] {
  const [message, row, direction] =
    author === 'alice'
      ? (['msgA', 'offer', 'right'] as const)
      : (['msgB', 'answer', 'left'] as const)
  const packet = (title: string, bytes: Uint8Array) => (size: Size, isColumn: boolean) => (
    <Packet
      {...{ ...size, title, author }}
      pieces={piecesOf(scene, message, bytes)}
      originals={piecesOf(scene, message, sent)}
      direction={isColumn ? 'down' : direction}
    />
  )
  const first = { row, beat: row, draw: packet(`${NAMES[author]} sends`, sent) }
  if (!scene.mallory) return [{ ...first, lane: 'wire' }]

  const { tactic } = scene.mallory
  const isIntact = sameBytes(sent, heard)
  const change =
    tactic === 'replay' ? 'replays' : tactic.startsWith('flip-') ? 'flips a bit' : 'sends her own'
  const draw = packet(`Mallory ${isIntact ? 'lets it pass' : change}`, heard)
  return [
    { ...first, lane: `by-${author}` },
    { row, lane: `by-${otherOf(author)}`, beat: isIntact ? row : `${row}-arrives`, draw },
  ]
}

function offering(scene: Scene): Placed[] {
  const { authentication, outcomes, heard } = scene
  const making = authentication
    ? note('Alice makes an offer', ['ke: a fresh jarjar-simple offer', 'sig1: her signature on ke'])
    : note('Alice makes an offer', ['b = as + e, from a fresh secret s'])
  const checking = authentication
    ? (size: Size) => (
        <SignatureCheck {...size} title="Bob checks sig1" verification={authentication.sig1} />
      )
    : note('Bob cannot tell who sent it', ['Every offer looks like noise.'])
  return [
    { lane: 'alice', row: 'offer', beat: 'offer', draw: making },
    ...crossing(scene, 'alice', outcomes.keygen.message, heard.msgA),
    { lane: 'bob', row: 'offer', beat: authentication ? 'bob-checks' : 'answer', draw: checking },
  ]
}

function aliceChecks({ authentication, stop }: Scene, msgB: Uint8Array): Placed[] {
  if (!authentication?.sig2) {
    const draw = note('Alice cannot tell who answered', ['Every answer gives some key.'])
    return [{ lane: 'alice', row: 'answer', beat: 'keys', draw }]
  }
  const { sig2, expectedAuth } = authentication
  const place = { lane: 'alice', beat: 'alice-checks' } as const
  const signature = (size: Size): ReactElement => (
    <SignatureCheck {...size} title="Alice checks sig2" verification={sig2} />
  )
  const auth = (size: Size): ReactElement => (
    <AuthCheck {...size} carried={fieldIn(msgB, 'auth')} expected={expectedAuth} holds={!stop} />
  )
  const first: Placed = { ...place, row: 'sig2', draw: signature }
  return stop?.check === 'sig2' ? [first] : [first, { ...place, row: 'auth', draw: auth }]
}

function answering(scene: Scene): Placed[] {
  const { authentication, outcomes, heard } = scene
  const place = { lane: 'bob', row: 'answer' } as const
  if (!outcomes.encaps || !heard.msgB) {
    return [
      {
        ...place,
        beat: 'keys',
        draw: note('Bob stops', ['He makes no secret,', 'and sends no answer.']),
      },
    ]
  }
  const lines = authentication
    ? [
        'c: carries a fresh secret k',
        'auth: a hash of k and all so far',
        'sig2: his signature on c and auth',
      ]
    : ['u = as′ + e′, from a fresh secret s′,', 'and what leads to his key']
  return [
    { ...place, beat: 'answer', draw: note('Bob answers', lines) },
    ...crossing(scene, 'bob', outcomes.encaps.message, heard.msgB),
    ...aliceChecks(scene, heard.msgB),
  ]
}

function keys(scene: Scene): Placed[] {
  const place = { row: 'keys', beat: 'keys' } as const
  const noun = scene.isPrivate ? 'key (fingerprint)' : 'session key'
  const side = (lane: Role): Placed => ({
    ...place,
    lane,
    draw: (size) => (
      <KeyCard
        {...size}
        id={lane}
        title={`${NAMES[lane]}'s ${noun}`}
        colour={COLOURS[lane]}
        bytes={keyOf(scene, lane)}
      />
    ),
  })
  const stolen = (role: Role): Placed => ({
    ...place,
    lane: `by-${role}`,
    draw: ({ width, height }) => (
      <g transform="translate(10 0)">
        <KeyCard
          {...{ width: width - 20, height, id: `mallory-${role}`, colour: COLOURS.mallory }}
          title={`Mallory's key with ${NAMES[role]}`}
          bytes={scene.mallory?.keys[role]}
        />
      </g>
    ),
  })
  const [words, isGood] = scene.stop
    ? [`Caught at ${scene.stop.check}`, true]
    : [keysMatch(scene) ? 'Same key' : 'Keys differ', keysMatch(scene)]
  const verdict = ({ width, height }: Size): ReactElement => (
    <text
      data-outcome
      x={width / 2}
      y={height / 2 + 9}
      textAnchor="middle"
      fontSize={26}
      fontWeight={700}
      fill={isGood ? 'var(--good)' : 'var(--bad)'}
    >
      {words}
    </text>
  )
  const between: Placed[] = knowsKeyOf(scene, 'alice')
    ? ROLES.map(stolen)
    : [{ ...place, lane: 'wire', draw: verdict }]
  return [side('alice'), ...between, side('bob')]
}

export const cardsOf = (scene: Scene): Placed[] =>
  [introductions, offering, answering, keys].flatMap((cards) => cards(scene))
