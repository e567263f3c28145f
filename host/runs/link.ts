/** A seeded run as part of a link's query. See docs/formats.md. */
import { base64urlnopad } from '@scure/base'
import CRC32 from 'crc-32'
import type { Core } from '#wasm/core/core.ts'
import { schemeNamed } from '../ake/protocol.ts'
import { concatBytes, sameBytes } from '../bytes.ts'
import { messageOf } from '../errors.ts'
import { BOARDS } from '../peers/boards.ts'
import type { Identity } from '../peers/peer.ts'
import { coinBytes, splitCoins } from './coins.ts'
import type { Coins, Run } from './run.ts'

const VERSION = '1'
const CHECK_BYTES = 4

/** What it takes to run a seeded exchange again. */
export interface Recipe {
  readonly scheme: string
  readonly variant: string
  readonly alice: string
  readonly bob: string
  readonly coins: Coins
}

export type RunQuery = Record<'run' | 'scheme' | 'variant' | 'alice' | 'bob' | 'coins', string>

const checkOf = (coins: Uint8Array): Uint8Array =>
  new Uint8Array(Int32Array.of(CRC32.buf(coins)).buffer)

/** Whoever opens the link lacks the board, so its virtual twin plays, and says so. */
export function standIn({ board }: Identity): string {
  return BOARDS.some(({ id }) => id === board?.id) ? `virtual:${board?.id}` : 'wasm'
}

/** Null for a private run, which no link can restore. */
export function runQuery({
  scheme,
  variant,
  alice,
  bob,
  coins,
}: Pick<Run, keyof Recipe>): RunQuery | null {
  if (!coins) return null
  const joined = concatBytes(coins.a, coins.b)
  return {
    run: VERSION,
    scheme,
    variant,
    alice: standIn(alice),
    bob: standIn(bob),
    coins: base64urlnopad.encode(concatBytes(joined, checkOf(joined))),
  }
}

export function readRunQuery(core: Core, query: Partial<RunQuery>): Recipe {
  const field = (name: keyof RunQuery): string => {
    if (!query[name]) throw new Error(`It lacks "${name}", so it may have been cut short.`)
    return query[name]
  }
  const peer = (role: 'alice' | 'bob'): string => {
    const names = ['wasm', ...BOARDS.map(({ id }) => `virtual:${id}`)]
    if (names.includes(field(role))) return field(role)
    throw new Error(`There is no peer "${field(role)}". Choose from ${names.join(', ')}.`)
  }
  if (field('run') !== VERSION) {
    throw new Error(`It has version ${query.run}, and this HopeScope reads version ${VERSION}.`)
  }
  const scheme = schemeNamed(core, field('scheme'))
  const coins = splitCoins(scheme, checkedCoins(field('coins'), coinBytes(scheme)))
  const [alice, bob] = [peer('alice'), peer('bob')]
  return { scheme: scheme.name, variant: field('variant'), alice, bob, coins }
}

function checkedCoins(text: string, count: number): Uint8Array {
  const expected = Math.ceil(((count + CHECK_BYTES) * 4) / 3)
  if (text.length !== expected) {
    throw new Error(`Its coins should take ${expected} characters, but take ${text.length}.`)
  }
  let bytes: Uint8Array
  try {
    bytes = base64urlnopad.decode(text)
  } catch (error) {
    throw new Error(`Its coins are not base64url (${messageOf(error)}).`)
  }
  const coins = bytes.subarray(0, count)
  if (!sameBytes(checkOf(coins), bytes.subarray(count))) {
    throw new Error('Its coins fail their checksum, so a character has changed.')
  }
  return coins
}
