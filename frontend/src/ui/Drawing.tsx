import { type ReactElement, type ReactNode, type SVGProps, useRef } from 'react'
import { useWidth } from './hooks.ts'

interface Props extends Omit<SVGProps<SVGSVGElement>, 'children' | 'height' | 'width'> {
  /** What it shows, for those who cannot see it. */
  label: string
  height: number | ((width: number) => number)
  /** Set if it has parts that take the focus. */
  interactive?: boolean
  children: (width: number, height: number) => ReactNode
}

/** An SVG drawn in real pixels at the width available, so that its text never shrinks. */
export function Drawing({ label, height, interactive, children, ...svg }: Props): ReactElement {
  const frame = useRef<HTMLDivElement>(null)
  const width = useWidth(frame)
  const pixels = typeof height === 'number' ? height : height(width)
  return (
    <div ref={frame} className="drawing">
      {width > 0 && (
        <svg
          data-picture
          role={interactive ? 'group' : 'img'}
          aria-label={label}
          width={width}
          height={pixels}
          {...svg}
        >
          {children(width, pixels)}
        </svg>
      )}
    </div>
  )
}

/**
 * Makes a part of a drawing a button, for the pointer and the keyboard alike. With no label, the
 * text in it names it.
 */
export const pressable = (
  label: string | undefined,
  onPress: () => void,
  isPressed?: boolean,
): SVGProps<SVGGElement> => ({
  role: 'button',
  tabIndex: 0,
  'aria-label': label,
  'aria-pressed': isPressed,
  cursor: 'pointer',
  onClick: onPress,
  onKeyDown(event) {
    if (event.key !== 'Enter' && event.key !== ' ') return
    event.preventDefault()
    onPress()
  },
})
