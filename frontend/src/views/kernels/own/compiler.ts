/** The local server's compiler. See backend/compiler.py. */
import { base64 } from '@scure/base'
import type { Diagnostic } from '#host/kernels/diagnostics.ts'
import { useToken } from '../../../state/token.ts'
import type { Draft } from './draft.ts'

export const NO_COMPILER =
  'Compiling needs HopeScope running on your own machine, opened at the address that it prints. A linked ELF file works here as it is.'

export interface Compiled {
  /** Null if there is an error. */
  readonly elf: Uint8Array | null
  readonly flags: string[] | null
  readonly diagnostics: readonly Diagnostic[]
  readonly error: string | null
}

/** Whatever the symbols in `keep` do not reach need not link. */
export async function compile(draft: Draft, keep: readonly string[]): Promise<Compiled> {
  const { token } = useToken.getState()
  if (!token) throw new Error(NO_COMPILER)
  const { cpu, optimise, define } = draft.declaration
  const files = [
    ...draft.sources.map(({ name, text }) => ({ name, bytes: new TextEncoder().encode(text) })),
    ...draft.objects,
  ].map(({ name, bytes }) => ({ name, contents: base64.encode(bytes) }))
  if (files.length === 0) throw new Error('There is no file. Add one, or start from a template.')
  const macros = (define.match(/\S+/g) ?? []).map((macro) => macro.replace(/^-D/, ''))

  const response = await fetch('api/compile', {
    method: 'POST',
    headers: { Authorization: `Bearer ${token}`, 'Content-Type': 'application/json' },
    body: JSON.stringify({ files, cpu, optimise, keep, define: macros.filter(Boolean) }),
  }).catch(() => {
    throw new Error(
      'The server does not answer. Start it again, and open the address that it prints.',
    )
  })
  const answer = await response.json().catch(() => null)
  if (!answer || [404, 405].includes(response.status)) throw new Error(NO_COMPILER)
  if (!response.ok) throw new Error(answer.detail)
  return { ...answer, elf: answer.elf && base64.decode(answer.elf) }
}
