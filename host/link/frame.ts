/** Frames as they cross the wire. See docs/link-protocol.md. */
import CRC32 from 'crc-32'
import { concatBytes } from '../bytes.ts'

export const PROTOCOL_VERSION = 1

export interface Frame {
  readonly version: number
  readonly code: number
  readonly id: number
  readonly fields: Uint8Array
  readonly message: Uint8Array
}

/** A frame whose header is sound and whose body is not. */
export interface DamagedFrame {
  readonly damaged: true
  readonly code: number
  readonly id: number
}

const FLAG = 0x7e
const ESCAPE = 0x7d
const ESCAPED_BIT = 0x20

const AT = { version: 0, code: 1, fieldBytes: 2, messageBytes: 4, id: 6, bodyCrc: 10, crc: 14 }
const HEADER_BYTES = 18
const LONGEST_FRAME = HEADER_BYTES + 2 * 0xffff

const crc32 = (bytes: Uint8Array): number => CRC32.buf(bytes) >>> 0

export function encodeFrame({ version, code, id, fields, message }: Frame): Uint8Array {
  const frame = concatBytes(new Uint8Array(HEADER_BYTES), fields, message)
  const header = new DataView(frame.buffer)
  header.setUint8(AT.version, version)
  header.setUint8(AT.code, code)
  header.setUint16(AT.fieldBytes, fields.length, true)
  header.setUint16(AT.messageBytes, message.length, true)
  header.setUint32(AT.id, id, true)
  header.setUint32(AT.bodyCrc, crc32(frame.subarray(HEADER_BYTES)), true)
  header.setUint32(AT.crc, crc32(frame.subarray(0, AT.crc)), true)

  const wire = [FLAG]
  for (const byte of frame) {
    if (byte === FLAG || byte === ESCAPE) wire.push(ESCAPE, byte ^ ESCAPED_BIT)
    else wire.push(byte)
  }
  wire.push(FLAG)
  return Uint8Array.from(wire)
}

function decodeFrame(frame: Uint8Array): Frame | DamagedFrame | undefined {
  if (frame.length < HEADER_BYTES) return undefined
  const header = new DataView(frame.buffer)
  if (header.getUint32(AT.crc, true) !== crc32(frame.subarray(0, AT.crc))) return undefined

  const code = header.getUint8(AT.code)
  const id = header.getUint32(AT.id, true)
  const fieldBytes = header.getUint16(AT.fieldBytes, true)
  const body = frame.subarray(HEADER_BYTES)
  const isWhole =
    body.length === fieldBytes + header.getUint16(AT.messageBytes, true) &&
    crc32(body) === header.getUint32(AT.bodyCrc, true)
  if (!isWhole) return { damaged: true, code, id }
  const [fields, message] = [body.slice(0, fieldBytes), body.slice(fieldBytes)]
  return { version: header.getUint8(AT.version), code, id, fields, message }
}

/** Finds frames in chunks that are split anywhere, and drops whatever lies between them. */
export class FrameReader {
  private readonly held = new Uint8Array(LONGEST_FRAME)
  private length = 0
  private toggle = 0

  read(chunk: Uint8Array): (Frame | DamagedFrame)[] {
    const frames: (Frame | DamagedFrame)[] = []
    for (const byte of chunk) {
      if (byte === FLAG) {
        const frame = decodeFrame(this.held.slice(0, this.length))
        if (frame) frames.push(frame)
        this.length = 0
      } else if (byte !== ESCAPE && this.length < LONGEST_FRAME) {
        this.held[this.length++] = byte ^ this.toggle
      }
      this.toggle = byte === ESCAPE ? ESCAPED_BIT : 0
    }
    return frames
  }
}
