/** Residues as colours: the page's own at zero, and one hue for each sign. */
import { centred } from '#host/ntt/network.ts'
import type { Palette } from '../../../ui/theme.ts'

/** Below 1, so that noise is faint but not invisible. */
const CONTRAST = 0.55

const channels = (colour: string): number[] =>
  [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16))

/** A PNG with one pixel for each residue, as a URL. */
export function heatImage(rows: readonly ArrayLike<number>[], q: number, palette: Palette): string {
  const [zero, negative, positive] = [palette.inset, palette.series[0], palette.series[1]].map(
    channels,
  )
  const image = new ImageData(rows[0].length, rows.length)
  let at = 0
  for (const row of rows) {
    for (let i = 0; i < row.length; i++) {
      const value = centred(row[i], q)
      const strength = ((2 * Math.abs(value)) / q) ** CONTRAST
      const hue = value < 0 ? negative : positive
      for (let part = 0; part < 3; part++) {
        image.data[at++] = zero[part] + strength * (hue[part] - zero[part])
      }
      image.data[at++] = 255
    }
  }
  const canvas = Object.assign(document.createElement('canvas'), {
    width: image.width,
    height: image.height,
  })
  canvas.getContext('2d', { willReadFrequently: true })?.putImageData(image, 0, 0)
  return canvas.toDataURL()
}

/** How many residues fall in each of `count` equal ranges, from −q/2 to q/2. */
export function histogram(values: Int16Array, q: number, count: number): number[] {
  const counts = Array<number>(count).fill(0)
  for (const value of values) counts[Math.floor((centred(value, q) / q + 0.5) * count)]++
  return counts
}
