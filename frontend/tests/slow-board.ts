/** A stand-in for silicon: the virtual F4 on a pseudo-terminal, with every count made larger. */
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { REQUESTS } from '#host/link/codes.ts'
import { encodeFrame, FrameReader } from '#host/link/frame.ts'
import { virtualWire } from '#host/link/virtual-wire.ts'
import { BAUD } from '#host/link/wire.ts'
import { nodeAssets } from '#host/node.ts'
import { VirtualBoard } from '#wasm/board/board.ts'

/** Joins its standard input and output to a new pseudo-terminal, whose name it prints. */
const BRIDGE = `
import os, select, sys, tty
ours, theirs = os.openpty()
tty.setraw(theirs)
print(os.ttyname(theirs), end="", file=sys.stderr, flush=True)
while True:
    for source in select.select([0, ours], [], [])[0]:
        data = os.read(source, 4096) or sys.exit()
        os.write(1 if source else ours, data)
`
const FIRST_LAP = 8

export async function startSlowBoard(factor) {
  const assets = nodeAssets('build')
  const options = { chip: 'stm32f407', image: await assets.image('f4'), baud: BAUD }
  const twin = await VirtualBoard.create(await assets.board(), options)
  const bridge = spawn('.venv/bin/python', ['-c', BRIDGE])
  const [requests, replies] = [new FrameReader(), new FrameReader()]
  const timed = new Set()
  const wire = await virtualWire(twin)({
    received(chunk) {
      for (const reply of replies.read(chunk)) {
        const fields = Buffer.from(reply.fields)
        if (timed.has(reply.id)) {
          fields.writeUInt32LE(Math.round(factor * fields.readUInt32LE(FIRST_LAP)), FIRST_LAP)
        }
        bridge.stdin.write(encodeFrame({ ...reply, fields }))
      }
    },
  })
  bridge.stdout.on('data', (bytes) => {
    for (const { code, id } of requests.read(bytes)) if (code === REQUESTS.runKernel) timed.add(id)
    wire.send(bytes)
  })
  const [pty] = await once(bridge.stderr, 'data')
  return { pty: String(pty), stop: () => bridge.stdin.end() }
}
