/** Puts each point's label where it covers no other label and no point. */
export interface Box {
  x: number
  y: number
  width: number
  height: number
}

const LINE = 16
const POINT = 7
/** Nearest first: right and left, then above and below, then the diagonals. */
const PLACES = [11, 22, 36, 52, 70].flatMap((distance) =>
  [0, 4, 6, 2, 7, 1, 5, 3].map((eighths) => ({
    distance,
    dx: Math.cos((eighths * Math.PI) / 4),
    dy: Math.sin((eighths * Math.PI) / 4),
  })),
)

const overlap = (a: Box, b: Box): number =>
  Math.max(0, Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x)) *
  Math.max(0, Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y))

/** `width` is that of each point's label. A label that lies far off needs a line to its point. */
export function placeLabels(
  points: readonly Omit<Box, 'height'>[],
  frame: Box,
): (Box & { isFar: boolean })[] {
  const taken: Box[] = points.map(({ x, y }) => {
    return { x: x - POINT, y: y - POINT, width: 2 * POINT, height: 2 * POINT }
  })
  const clash = (box: Box): number =>
    Math.round(
      taken.reduce((sum, other) => sum + overlap(box, other), 0) +
        (box.width * box.height - overlap(box, frame)) * 4,
    )
  return points.map(({ x, y, width }) => {
    const [best] = PLACES.map(({ distance, dx, dy }) => ({
      x: x + dx * distance + ((Math.round(dx) - 1) * width) / 2,
      y: y + dy * distance + ((Math.round(dy) - 1) * LINE) / 2,
      width,
      height: LINE,
      isFar: distance > PLACES[0].distance,
    })).sort((a, b) => clash(a) - clash(b))
    taken.push(best)
    return best
  })
}
