/** Assets and peers for Node: the command line, the tests and the benchmarks. */
import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { type Assets, assetsFrom } from './assets.ts'
import { nodeSerialWire } from './link/node-serial-wire.ts'
import { BoardPeer } from './peers/board-peer.ts'
import { Peers } from './peers/open.ts'

export const nodeAssets = (buildFolder: string): Assets =>
  assetsFrom((path) => readFile(join(buildFolder, path)))

export const nodePeers = (buildFolder: string): Peers =>
  new Peers(nodeAssets(buildFolder), (path) =>
    BoardPeer.open(`serial:${path}`, 'measured', nodeSerialWire(path)),
  )
