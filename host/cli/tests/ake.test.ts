import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { bytesOf, composed, sideOf } from '../../../core/tests/ake/oracle.ts'
import { startQemu } from '../../../firmware/tests/qemu.ts'
import { hex } from '../../bytes.ts'
import { nodePeers } from '../../node.ts'
import { readRunFile } from '../../runs/file.ts'
import { expectRefusal, hopescope, json } from './run.ts'

const { core } = await nodePeers('build').wasm()
const [alice, bob] = ['a', 'b'].map((label) => {
  const coins = bytesOf(label, 64)
  return sideOf(label, coins, bytesOf(Buffer.concat([Buffer.from('identity'), coins]), 32))
})
const known = composed(alice, bob)
const between = (a, b) => ['exchange', '--scheme', 'ake', '--alice', a, '--bob', b]
const COINS = ['--coins-a', hex(alice.coins), '--coins-b', hex(bob.coins)]

test.each([
  ['wasm', 'virtual:f4'],
  ['virtual:f4', 'virtual:f4'],
  ['wasm', 'wasm'],
])('a seeded run between %s and %s gives the composed bytes', async (a, b) => {
  const run = await json([...between(a, b), ...COINS])
  expect(run).toMatchObject({
    msg_a: hex(known.msgA),
    msg_b: hex(known.msgB),
    key_a: hex(known.key),
    key_b: hex(known.key),
    public_key_a: hex(alice.publicKey),
    pinned_by_a: hex(bob.fingerprint),
    pinned_by_b: hex(alice.fingerprint),
  })
  expect(run.steps.map(({ op, routine, peer, cycles }) => [op, routine, peer, cycles > 0])).toEqual(
    [
      ['keygen', 'ake/keygen-a', a, a !== 'wasm'],
      ['encaps', 'ake/shared-b', b, b !== 'wasm'],
      ['decaps', 'ake/shared-a', a, a !== 'wasm'],
    ],
  )
})

test('firmware in QEMU plays Alice through a serial port', async () => {
  const qemu = await startQemu()
  onTestFinished(qemu.stop)
  const run = await json([...between(`serial:${qemu.pty}`, 'wasm'), ...COINS])
  expect([run.msg_a, run.key_a]).toEqual([hex(known.msgA), hex(known.key)])
})

test('people see each pin, and the trace is that of the exchange inside', async () => {
  const { stdout } = await hopescope([...between('wasm', 'wasm'), ...COINS, '--trace'])
  expect(stdout).toContain(`Alice pinned Bob as  ${hex(bob.fingerprint)}`)
  expect(stdout).toMatch(new RegExp(`^seed +${hex(known.msgA.subarray(896, 928))}$`, 'm'))
})

test.each([[COINS], [['--private']]])('a saved run opens, unless it was altered', async (mode) => {
  const folder = mkdtempSync(join(tmpdir(), 'hopescope-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  const path = join(folder, 'run.json')
  const shown = await json([...between('virtual:f4', 'wasm'), ...mode, '--save', path])
  expect([shown.key_a.length, shown.key_b]).toEqual([mode === COINS ? 64 : 16, shown.key_a])

  const file = JSON.parse(readFileSync(path, 'utf8'))
  const read = (change) => readRunFile(core, new Blob([JSON.stringify({ ...file, ...change })]))
  expect(hex((await read({})).publicKeys.bob)).toBe(shown.public_key_b)
  const publicKeys = { ...file.publicKeys, bob: file.publicKeys.alice }
  await expect(read({ publicKeys })).rejects.toThrow("does not bear Bob's signature")
  await expect(read({ publicKeys: undefined })).rejects.toThrow('needs two publicKeys')
  await expect(read({ keyA: '00'.repeat(32) })).rejects.toThrow(/key_a does not|8 bytes/)
})

test.each([
  [between('wasm', 'virtual:f0'), 'virtual:f0 has no scheme "ake"'],
  [[...between('wasm', 'wasm'), '--coins-a', '00'], 'ake needs 64 bytes of coins_a, but got 1'],
  [['keygen', '--scheme', 'ake', '--coins', '00'], 'Use exchange --scheme ake'],
])('%j is refused by its cause', (words, cause) => expectRefusal(words, cause))
