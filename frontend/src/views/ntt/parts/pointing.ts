/** Choosing among many parts of a drawing, with one tab stop for them all. */
import type { SVGProps } from 'react'

interface Cursor {
  label: string
  /** The choice, in words. */
  text: string
  value: number
  count: number
  /** How far the right and the down arrow move it. */
  steps?: readonly [number, number]
  onChange(value: number): void
}

/** For the group that holds the parts. The choice wraps round at the ends. */
export function cursor(options: Cursor): SVGProps<SVGGElement> {
  const { label, text, value, count, steps: [right, down] = [1, 1], onChange } = options
  const moves: Record<string, number | undefined> = {
    ArrowRight: right,
    ArrowLeft: -right,
    ArrowDown: down,
    ArrowUp: -down,
  }
  return {
    role: 'slider',
    tabIndex: 0,
    'aria-label': label,
    'aria-valuemin': 0,
    'aria-valuemax': count - 1,
    'aria-valuenow': value,
    'aria-valuetext': text,
    onKeyDown(event) {
      const move = moves[event.key]
      if (move === undefined) return
      event.preventDefault()
      onChange((value + move + count) % count)
    },
  }
}

/** For each part inside such a group. */
export const choosable = (value: number, choose: (value: number) => void) => ({
  'data-choice': value,
  cursor: 'pointer',
  onClick: () => choose(value),
})
