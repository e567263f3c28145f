import { useSyncExternalStore } from 'react'

/** What the page's frame, a title, a sentence and a caption take of the window. */
const TAKEN = 362
const LEAST = 406
const MOST = 660

function onResize(notify: () => void): () => void {
  addEventListener('resize', notify)
  return () => removeEventListener('resize', notify)
}

/** The height at which a chapter's picture fills the window. */
export const usePictureHeight = (): number =>
  useSyncExternalStore(onResize, () =>
    Math.round(Math.max(LEAST, Math.min(innerHeight - TAKEN, innerWidth / 3, MOST))),
  )

/** How much larger than on a laptop the type of such a picture may be. */
export const zoomAt = (pictureHeight: number): number => 1 + (pictureHeight / LEAST - 1) * 0.6

/** Roughly, for digits and short formulas. */
export const widthOf = (characters: number, size: number): number => characters * size * 0.62
