import { AKE, INNER_SCHEME } from './protocol.ts'

/** The paper's 17 KB, in the smaller reading. Its own largest sum is 16,792 bytes. */
export const PAPER_RAM_BYTES = 17_000

/** How far each step reaches into the vault and the message, together. A test measures them. */
export const BUFFER_BYTES = {
  [AKE]: { keygen: 7724 + 2524, encaps: 4170 + 2716, decaps: 7724 + 2716 },
  [INNER_SCHEME]: { keygen: 1024 + 1024, encaps: 1088, decaps: 1024 + 1088 },
} as const
