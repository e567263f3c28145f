/** No branch, IT block, address or division in the shipped `tuned` code depends on a secret. */
import { readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { Arguments } from '#host/meter/arguments.ts'
import { Program } from '#host/meter/program.ts'
import { describeLeak, findLeaks } from '#host/meter/secrets.ts'
import { BOARDS, imageFor } from '#host/peers/boards.ts'
import { exchangeOn } from '#wasm/board/tests/exchange.ts'
import { boardModule, link } from '#wasm/board/tests/toolchain.ts'
import { hex, schemeNames } from '../../../core/tests/known-answers.ts'

const S_HAT_BYTES = 2048
/** The seed of a is a hash of Alice's coins, and is sent in the clear. Nothing else is excused. */
const SEED_OF_A = { symbol: 'hs_tuned_add_uniform_product', argument: 3, count: 32 }

async function watchedExchange(board, scheme) {
  const { elf, calls, key } = exchangeOn(imageFor(board, 'tuned'), scheme)
  const program = await Program.load(boardModule, elf, board.cpu)
  const notation = new Arguments(program)
  const leaksOf = (call, secret, { count, disclosures } = {}) => {
    const [symbol, ...words] = call.split(' ')
    const args = words.map((word) => notation.value(word))
    const memory = [
      { address: notation.value(secret), count: count ?? notation.read(secret).length },
    ]
    return findLeaks(program, symbol, args, { memory, disclosures }).leaks.map(describeLeak)
  }
  return { calls, key, notation, leaksOf }
}

describe.each(BOARDS)('$id', (board) => {
  test.each(schemeNames)('%s leaks nothing', async (scheme) => {
    const { calls, key, notation, leaksOf } = await watchedExchange(board, scheme)
    expect({
      keygen: leaksOf(calls.keygen, 'coins_a', { disclosures: [SEED_OF_A] }),
      encaps: leaksOf(calls.encaps, 'coins_b'),
      decaps: leaksOf(calls.decaps, 'secret', { count: S_HAT_BYTES }),
      fingerprint: leaksOf('hs_fingerprint hs_tuned_set zero:8 key_a', 'key_a'),
    }).toEqual({ keygen: [], encaps: [], decaps: [], fingerprint: [] })
    expect([hex(notation.read('key_a')), hex(notation.read('key_b'))]).toEqual([key, key])
  })

  test('the rejection sampling of a is caught, unless its seed is declared public', async () => {
    const { calls, leaksOf } = await watchedExchange(board, 'newhope')
    expect(leaksOf(calls.keygen, 'coins_a')).not.toEqual([])
  })

  test.each(['-O0', '-Os', '-O2', '-O3'])('leaky examples are caught at %s', async (level) => {
    const elf = readFileSync(link(board.cpu, 'firmware/kernels/tests/leaky.c', [level]))
    const program = await Program.load(boardModule, elf, board.cpu)
    const address = program.place(Uint8Array.from({ length: 32 }, (_, i) => i + 100))
    const found = (name) => {
      const { leaks } = findLeaks(program, name, [address, 12317], {
        memory: [{ address, count: 32 }],
      })
      return [...new Set(leaks.map(({ kind, symbol }) => `${kind} in ${symbol}`))]
    }
    expect(found('leak_by_branch')).toEqual(['branch in leak_by_branch'])
    expect(found('leak_by_address')).toEqual(['address in leak_by_address'])
    // The M0 divides in a library routine.
    expect(found('leak_by_division')).toEqual([
      board.cpu === 'm4' ? 'division in leak_by_division' : 'branch in __udivsi3',
    ])
    expect(found('leak_nothing')).toEqual([])
  })
})
