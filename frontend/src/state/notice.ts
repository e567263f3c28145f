/** The one message that the page is showing. */
import { create } from 'zustand'
import { messageOf } from '#host/errors.ts'

export interface Notice {
  readonly kind: 'problem' | 'news'
  readonly text: string
}

export const useNotice = create<{ notice: Notice | null }>(() => ({ notice: null }))

export const complain = (error: unknown): void =>
  useNotice.setState({ notice: { kind: 'problem', text: messageOf(error) } })

export const announce = (text: string): void =>
  useNotice.setState({ notice: { kind: 'news', text } })

export const dismiss = (): void => useNotice.setState({ notice: null })
