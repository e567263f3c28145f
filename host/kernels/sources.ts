/** Users' files, as the compiler needs them. Node only. */
import { mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { plainText } from '../bytes.ts'
import { checkElfSize } from '../meter/elf.ts'

export const MAX_SOURCE_MB = 8
const INCLUSION = /(?:#[ \t]*include|\.include)[ \t]*["<]([^">\n]+)[">]/g

const isFile = (path: string): boolean =>
  statSync(path, { throwIfNoEntry: false })?.isFile() ?? false

export function readInput(path: string): Uint8Array {
  if (!isFile(path)) throw new Error(`There is no file at ${path}.`)
  checkElfSize(statSync(path).size)
  return readFileSync(path)
}

/**
 * Copies sources, and whatever they include from `folders` or from beside them, to the same paths
 * under `mirror`, as plain UTF-8. Returns the text of each source.
 */
export function stageSources(paths: string[], folders: string[], mirror: string): string[] {
  const staged = new Map<string, string>()
  let total = 0
  const stage = (path: string): string => {
    const known = staged.get(path)
    if (known !== undefined) return known
    total += statSync(path).size
    if (total > MAX_SOURCE_MB * 2 ** 20) {
      throw new Error(`The sources are over the limit of ${MAX_SOURCE_MB} MB.`)
    }
    const text = plainText(readFileSync(path))
    staged.set(path, text)
    mkdirSync(join(mirror, dirname(path)), { recursive: true })
    writeFileSync(join(mirror, path), text)
    for (const [, name] of text.matchAll(INCLUSION)) {
      const found = [dirname(path), ...folders, '.']
        .map((folder) => resolve(folder, name))
        .find(isFile)
      if (found) stage(found)
    }
    return text
  }
  for (const folder of folders) mkdirSync(join(mirror, resolve(folder)), { recursive: true })
  return paths.map((path) => stage(resolve(path)))
}
