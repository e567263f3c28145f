import { expect, test } from 'vitest'
import { drift } from './drift.ts'

const page = (cycles, stack = '3,000') => `# Figures
### M4 operations, in cycles
| Name | tuned | Others |
| --- | --: | --- |
| newhope/keygen | ${cycles} | 964,440 (2016 paper) |
### M4 stack
| Name | tuned |
| --- | --: |
| newhope/keygen | ${stack} |
`

test.each([
  ['303,000', []],
  ['303,001', ['M4 newhope/keygen (tuned) is WORSE: 303,001, from 300,000.']],
  ['296,999', ['M4 newhope/keygen (tuned) is better: 296,999, from 300,000.']],
  ['', ['M4 newhope/keygen (tuned) has gone.']],
])('300,000 cycles becoming "%s" gives %j', (cycles, expected) => {
  expect(drift(page('300,000'), page(cycles, '4,000'))).toEqual(expected)
})
