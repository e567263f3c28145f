import { execFileSync } from 'node:child_process'
import { hex, unhex } from './known-answers.ts'

/** Runs `{ name, coins, input }` calls in one process, under ASan and UBSan. */
export function runNatively(calls) {
  const input = calls.map(
    ({ name, coins = [], input = [] }) => `${name}\n${hex(coins)}\n${hex(input)}\n`,
  )
  const options = { input: input.join(''), maxBuffer: 1 << 28 }
  const lines = String(execFileSync('build/native/routines', options)).split('\n')
  return calls.map((_, index) => {
    const [refusal, output, key] = lines.slice(3 * index, 3 * index + 3)
    return { refusal, output: unhex(output), key: unhex(key) }
  })
}
