/** Cycles, stack and flash of the shipped images. */
import { execFileSync } from 'node:child_process'
import { benchBoard, type Row } from '#host/bench/bench.ts'
import { virtualWire } from '#host/link/virtual-wire.ts'
import { BAUD } from '#host/link/wire.ts'
import { nodeAssets, nodePeers } from '#host/node.ts'
import { BoardPeer } from '#host/peers/board-peer.ts'
import type { Board } from '#host/peers/boards.ts'
import { type Identity, OPERATIONS } from '#host/peers/peer.ts'
import { VirtualBoard } from '#wasm/board/board.ts'

/** A number of cycles or bytes, for one thing in one set or variant. */
export interface Figure {
  readonly name: string
  readonly variant: string
  readonly value: number
}

export interface ImageFigures {
  readonly image: string
  readonly identity: Identity
  readonly rows: readonly Row[]
  readonly stacks: readonly Figure[]
  readonly flashes: readonly Figure[]
  readonly flashBytes: number
  /** Data, and the space kept for the stack. */
  readonly ramBytes: number
}

const VECTORS = 0x0800_0000

const outputOf = (program: string, ...words: string[]): string =>
  execFileSync(program, words, { encoding: 'utf8' })

function sizeOf(elf: string): { flashBytes: number; ramBytes: number } {
  const [, line] = outputOf('arm-none-eabi-size', elf).split('\n')
  const [text, data, bss] = line.trim().split(/\s+/).map(Number)
  return { flashBytes: text + data, ramBytes: data + bss }
}

function flashesOf(image: string, variants: readonly string[]): Figure[] {
  const symbols = outputOf('arm-none-eabi-nm', `build/firmware/${image}.elf`)
  const parts = variants.flatMap((variant) => [
    ...OPERATIONS.map((name) => ({ name, variant, symbol: `hs_${variant}_${name}` })),
    ...[...symbols.matchAll(new RegExp(`hs_${variant}_(\\w+)_systems$`, 'gm'))].map(
      ([symbol, folder]) => ({ name: `systems/${folder}`, variant, symbol }),
    ),
  ])
  const elfOf = ({ symbol }: { symbol: string }): string =>
    `build/firmware/${image}/only-${symbol}.elf`
  outputOf('scripts/build', ...parts.map(elfOf))
  return parts.map((part) => ({ ...part, value: sizeOf(elfOf(part)).flashBytes }))
}

/** Keeps, from now on, the deepest stack of each operation that the peer is asked for. */
function watchStacks(twin: VirtualBoard, peer: BoardPeer): Map<string, Figure> {
  const [top] = new Uint32Array(twin.readMemory(VECTORS, 4).buffer)
  const deepest = new Map<string, Figure>()
  async function watched<T>(name: string, variant: string, work: () => Promise<T>): Promise<T> {
    twin.forgetLowestStackPointer()
    const result = await work()
    const key = `${name} ${variant}`
    const value = Math.max(top - twin.lowestStackPointer, deepest.get(key)?.value ?? 0)
    deepest.set(key, { name, variant, value })
    return result
  }
  const [perform, run] = [peer.perform.bind(peer), peer.run.bind(peer)]
  peer.perform = (op, job, message) =>
    watched(`${job.scheme.name}/${op}`, job.variant, () => perform(op, job, message))
  peer.run = (call) => watched(call.name, call.variant, () => run(call))
  return deepest
}

export async function measureImage(board: Board, image: string): Promise<ImageFigures> {
  const assets = nodeAssets('build')
  const { core } = await nodePeers('build').wasm()
  const options = { chip: board.chip, image: await assets.image(image), baud: BAUD }
  const twin = await VirtualBoard.create(await assets.board(), options)
  const peer = await BoardPeer.open(`virtual:${board.id}`, 'modelled', virtualWire(twin))
  const stacks = watchStacks(twin, peer)
  const rows: Row[] = []
  for await (const row of benchBoard(core, peer, {})) rows.push(row)
  await peer.close()
  return {
    image,
    identity: peer.identity,
    rows,
    stacks: [...stacks.values()].filter(({ name }) => rows.some((row) => row.name === name)),
    flashes: flashesOf(image, peer.variants),
    ...sizeOf(`build/firmware/${image}.elf`),
  }
}
