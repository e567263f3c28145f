import {
  type RefObject,
  useEffect,
  useLayoutEffect,
  useRef,
  useState,
  useSyncExternalStore,
} from 'react'
import { complain } from '../state/notice.ts'

/** The element's width in pixels, or 0 before it is laid out. */
export function useWidth(ref: RefObject<HTMLElement | null>): number {
  const [width, setWidth] = useState(0)
  useLayoutEffect(() => {
    const element = ref.current
    if (!element) return
    const observer = new ResizeObserver(() => setWidth(element.clientWidth))
    observer.observe(element)
    setWidth(element.clientWidth)
    return () => observer.disconnect()
  }, [ref])
  return width
}

/**
 * The result of a worker's call, which the caller memoises with useCallback. The last result
 * stays until the next comes. One call runs at a time, and calls overtaken meanwhile are skipped.
 */
export function useComputed<T>(compute: () => Promise<T>): T | undefined {
  const [result, setResult] = useState<{ value: T }>()
  const turn = useRef<Promise<void>>(Promise.resolve())
  useEffect(() => {
    let isWanted = true
    turn.current = turn.current
      .then(async () => {
        if (isWanted) setResult({ value: await compute() })
      })
      .catch(complain)
    return () => {
      isWanted = false
    }
  }, [compute])
  return result?.value
}

const LAPTOP_HEIGHT = 768
const MOST_SPARE_HEIGHT = 400

function onResize(changed: () => void): () => void {
  addEventListener('resize', changed)
  return () => removeEventListener('resize', changed)
}

/** The pixels by which a picture that fits a laptop can grow, to fill a projector. */
export const useSpareHeight = (): number =>
  useSyncExternalStore(onResize, () =>
    innerWidth > innerHeight
      ? Math.min(MOST_SPARE_HEIGHT, Math.max(0, innerHeight - LAPTOP_HEIGHT - 30))
      : 0,
  )
