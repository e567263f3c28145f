/** What authentication costs on a virtual F4, beside the key exchange that it signs. */
import { VirtualBoard } from '#wasm/board/board.ts'
import type { Core } from '#wasm/core/core.ts'
import type { Assets } from '../assets.ts'
import { concatBytes } from '../bytes.ts'
import { virtualWire } from '../link/virtual-wire.ts'
import { BAUD } from '../link/wire.ts'
import { BoardPeer } from '../peers/board-peer.ts'
import { boardNamed, imageFor } from '../peers/boards.ts'
import { type Count, OPERATIONS, type Operation } from '../peers/peer.ts'
import { coinsFromSeed } from '../runs/coins.ts'
import type { Party } from '../runs/conversation.ts'
import { partyOf } from '../runs/parties.ts'
import { identityCoins } from './party.ts'
import { AKE, FIELDS, fieldIn, INNER_SCHEME, SIGNER, schemeNamed } from './protocol.ts'

const VECTORS = 0x0800_0000

type ByStep<T> = Record<Operation, T>

export interface StepCost {
  readonly cycles: number
  /** The deepest of the whole firmware, link server included. */
  readonly stack: number
}

/** One seed's costs. Signing and verifying are timed by themselves, on the very same inputs. */
export interface Round {
  readonly signed: ByStep<StepCost>
  readonly plain: ByStep<StepCost>
  readonly signing: ByStep<number>
  readonly verifying: ByStep<number>
}

const cyclesOf = ({ count }: { count: Count | null }): number => count?.cycles ?? Number.NaN

export class CostMeter {
  private constructor(
    private readonly core: Core,
    private readonly twin: VirtualBoard,
    readonly peer: BoardPeer,
  ) {}

  static async open(assets: Assets, core: Core): Promise<CostMeter> {
    const board = boardNamed('f4')
    const [module, image] = await Promise.all([
      assets.board(),
      assets.image(imageFor(board, 'tuned')),
    ])
    const twin = await VirtualBoard.create(module, { chip: board.chip, image, baud: BAUD })
    const peer = await BoardPeer.open(`virtual:${board.id}`, 'modelled', virtualWire(twin))
    return new CostMeter(core, twin, peer)
  }

  /** The board plays both roles, and so pins its own key. */
  async round(variant: string, seed: string): Promise<Round> {
    const { core, peer } = this
    const coins = coinsFromSeed(schemeNamed(core, AKE), seed)
    const partyIn = (name: string): Promise<Party> =>
      partyOf(peer, { scheme: schemeNamed(core, name), variant, coins: coins.a })
    const play = async (party: Party) => {
      await party.pin(party.publicKey)
      const costs = {} as ByStep<StepCost>
      const messages: Uint8Array[] = []
      for (const operation of OPERATIONS) {
        const own = operation === 'encaps' ? coins.b : coins.a
        this.twin.forgetLowestStackPointer()
        const outcome = await party.perform(operation, own, messages.at(-1))
        costs[operation] = { cycles: cyclesOf(outcome), stack: this.stackDepth() }
        messages.push(outcome.message)
      }
      return { costs, messages }
    }
    const plain = await play(await partyIn(INNER_SCHEME))
    const signer = await partyIn(AKE)
    const { publicKey } = signer
    const signed = await play(signer)
    // By itself, verifying also unpacks and transforms the key, which ake did when it pinned it.
    const { count } = await peer.run({ name: `${AKE}/pin`, variant, input: publicKey })
    const preparing = (count?.blocks.pack ?? 0) + (count?.blocks.ntt ?? 0)

    const bliss = (routine: string, given?: Uint8Array, input?: Uint8Array) =>
      peer.run({ name: `${SIGNER}/${routine}`, variant, coins: given, input })
    await bliss('keygen', identityCoins(coins.a))
    const timed = async (field: 'sig1' | 'sig2', message: Uint8Array, own: Uint8Array) => {
      const text = message.subarray(0, FIELDS[field].at)
      const input = concatBytes(publicKey, fieldIn(message, field), text)
      const sign = cyclesOf(await bliss('sign', own.subarray(own.length / 2), text))
      return { sign, verify: cyclesOf(await bliss('verify', undefined, input)) - preparing }
    }
    const first = await timed('sig1', signed.messages[0], coins.a)
    const second = await timed('sig2', signed.messages[1], coins.b)
    return {
      signed: signed.costs,
      plain: plain.costs,
      signing: { keygen: first.sign, encaps: second.sign, decaps: 0 },
      verifying: { keygen: 0, encaps: first.verify, decaps: second.verify },
    }
  }

  private stackDepth(): number {
    const [top] = new Uint32Array(this.twin.readMemory(VECTORS, 4).buffer)
    return top - this.twin.lowestStackPointer
  }
}
