import { expect, onTestFinished, test } from 'vitest'
import { knownCases } from '../../../core/tests/bliss/known-answers.ts'
import { hex } from '../../../core/tests/known-answers.ts'
import { startQemu } from '../../../firmware/tests/qemu.ts'
import { expectRefusal, hopescope, json } from './run.ts'

const COINS = `--coins=${'5a'.repeat(32)}`

const verifying = (level, key, message, signature) => [
  'verify',
  `--level=${level}`,
  `--public-key=${key}`,
  `--message=${message}`,
  `--signature=${signature}`,
]
const verifyingKnown = ({ level, publicKey, message, signature }) =>
  verifying(level.number, hex(publicKey), hex(message), hex(signature))

test('every kind of peer makes the same key and signature', async () => {
  const qemu = await startQemu()
  onTestFinished(qemu.stop)
  const signed = []
  for (const peer of ['wasm', 'virtual:f4', `serial:${qemu.pty}`]) {
    signed.push(await json(['sign', '--level=3', COINS, '--message=', `--peer=${peer}`]))
  }
  const [{ public_key, signature }] = signed
  for (const each of signed) expect(each).toMatchObject({ public_key, signature })
  expect(signed.map(({ steps }) => steps[1].origin)).toEqual([null, 'modelled', null])
  expect((await json(verifying(3, public_key, '', signature))).valid).toBe(true)
})

test('a board signs a long message with a key of its own', async () => {
  const message = 'ab'.repeat(20_000)
  const { public_key, signature } = await json([
    'sign',
    `--message=${message}`,
    '--peer=virtual:f4',
  ])
  expect((await json(verifying(1, public_key, message, signature))).valid).toBe(true)
})

test('either verdict exits 0', async () => {
  const [valid, invalid] = [true, false].map((is) => knownCases.find((each) => each.valid === is))
  expect((await json(verifyingKnown(valid))).valid).toBe(true)
  expect(await hopescope(verifyingKnown(invalid))).toMatchObject({
    status: 0,
    stdout: 'The signature is NOT valid.\n',
  })
})

test('refusals name their cause', async () => {
  const [known] = knownCases
  const sign = ['sign', '--message=00']
  await expectRefusal([...sign, COINS, '--peer=virtual:f0'], 'has no scheme "bliss-b1"')
  await expectRefusal([...sign, '--coins=00'], '32 bytes of coins, not 1')
  await expectRefusal([...sign, '--level=5'], 'from 1 to 4')
  await expectRefusal(verifyingKnown({ ...known, publicKey: [1] }), '896 bytes, not 1')
  await expectRefusal(verifyingKnown({ ...known, level: { number: 4 } }), 'may be of level 1 or 2')
})
