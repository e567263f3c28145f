/** Compares the cycle counts of two versions of the page. */
import { grouped } from '#host/peers/describe.ts'

const TOLERANCE = 0.01

function countsIn(page: string): Map<string, number> {
  const counts = new Map<string, number>()
  for (const section of page.split(/^### /m)) {
    const [heading, ...lines] = section.split(/\r?\n/)
    if (!heading.endsWith('in cycles')) continue
    const [header, , ...rows] = lines
      .filter((line) => line.startsWith('|'))
      .map((line) => line.split('|').map((cell) => cell.trim()))
    for (const row of rows) {
      for (const [column, cell] of row.entries()) {
        const name = `${heading.split(' ')[0]} ${row[1]} (${header[column]})`
        if (/^[\d,]+$/.test(cell)) counts.set(name, Number(cell.replaceAll(',', '')))
      }
    }
  }
  return counts
}

/** One sentence for each count that is over 1% off, or is on only one of the pages. */
export function drift(recordedPage: string, currentPage: string): string[] {
  const [recorded, current] = [countsIn(recordedPage), countsIn(currentPage)]
  return [...new Set([...recorded.keys(), ...current.keys()])].flatMap((name) => {
    const [before, now] = [recorded.get(name), current.get(name)]
    if (before === undefined) return `${name} is new.`
    if (now === undefined) return `${name} has gone.`
    if (Math.abs(now - before) <= TOLERANCE * before) return []
    return `${name} is ${now > before ? 'WORSE' : 'better'}: ${grouped(now)}, from ${grouped(before)}.`
  })
}
