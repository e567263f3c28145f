import type { ReactElement } from 'react'
import { KEY_BITS, useKeyBit } from '../state/params.ts'
import { Slider } from './controls.tsx'

export function KeyBitControl(): ReactElement {
  const [bit, setBit] = useKeyBit()
  return <Slider label="Key bit" value={bit} min={0} max={KEY_BITS - 1} onChange={setBit} />
}
