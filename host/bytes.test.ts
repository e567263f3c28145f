import fc from 'fast-check'
import { expect, test } from 'vitest'
import { parseHex } from './bytes.ts'

test('hex reads the same however it is typed', () => {
  const style = fc.record({
    between: fc.constantFrom('', ' ', '\r\n', ', ', ':', '\t', '\u00a0'),
    start: fc.constantFrom('', '0x', '0X', '\ufeff', ' '),
    isUpper: fc.boolean(),
  })
  fc.assert(
    fc.property(fc.uint8Array(), style, (bytes, { between, start, isUpper }) => {
      const pairs = [...bytes].map((byte) => byte.toString(16).padStart(2, '0'))
      const text = start + pairs.join(between && between + start)
      expect(parseHex(isUpper ? text.toUpperCase() : text)).toEqual(bytes)
    }),
  )
})

test.each([
  ['00g1', '"g" is not a hex digit'],
  ['000x01', '"x" is not a hex digit'],
  ['abc', 'there are 3'],
  ['0x1, 0x2', 'one digit'],
])('%j is refused', (text, cause) => {
  expect(() => parseHex(text)).toThrow(cause)
})
