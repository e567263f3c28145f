/** Working kernels to start from. Their text is in templates/, and each builds for either core. */
import type { KernelRequest } from './types.ts'

export const TEMPLATE_FILES = { c: 'ntt.c', assembly: 'ntt.S' } as const

export const TEMPLATE_REQUEST = {
  symbol: 'ntt',
  n: 1024,
  q: 12289,
} satisfies Partial<KernelRequest>
