/** The user's files and declaration. The browser keeps the text; no link ever holds any of it. */
import { create } from 'zustand'
import { persist } from 'zustand/middleware'
import { plainText } from '#host/bytes.ts'
import { TEMPLATE_FILES, TEMPLATE_REQUEST } from '#host/kernels/templates.ts'
import { checkArmFile, checkElfSize, isElf, isExecutable } from '#host/meter/elf.ts'
import type { Declaration } from './declaration.ts'

export interface TextFile {
  readonly name: string
  readonly text: string
}

export interface BinaryFile {
  readonly name: string
  readonly bytes: Uint8Array
}

export interface Draft {
  readonly sources: readonly TextFile[]
  readonly objects: readonly BinaryFile[]
  /** A linked file. While there is one, it is analysed in place of the others. */
  readonly elf: BinaryFile | null
  /** The name of the source in the editor. */
  readonly open: string
  readonly declaration: Declaration
}

export type Language = keyof typeof TEMPLATE_FILES

const TEMPLATES = import.meta.glob<string>('../../../../../host/kernels/templates/*', {
  query: '?raw',
  import: 'default',
  eager: true,
})
const MAX_SOURCE_BYTES = 8 * 2 ** 20
/** A browser stores about five million characters for a site. */
const MAX_KEPT_CHARACTERS = 2_000_000
const BINARY_NAME = /\.(elf|axf|out|o|obj|bin|hex)$/i

export function templateDraft(language: Language): Draft {
  const name = TEMPLATE_FILES[language]
  const { symbol, n, q } = TEMPLATE_REQUEST
  return {
    sources: [{ name, text: TEMPLATES[`../../../../../host/kernels/templates/${name}`] }],
    objects: [],
    elf: null,
    open: name,
    declaration: {
      call: `${symbol}(poly)`,
      cpu: 'm4',
      n: `${n}`,
      q: `${q}`,
      range: '',
      optimise: '2',
      define: '',
    },
  }
}

export const isTemplate = ({ text }: TextFile): boolean => Object.values(TEMPLATES).includes(text)

export const isTooLargeToKeep = ({ sources }: Draft): boolean =>
  sources.reduce((sum, { text }) => sum + text.length, 0) > MAX_KEPT_CHARACTERS

export const useDraft = create<Draft>()(
  persist(() => templateDraft('c'), {
    name: 'hopescope-kernel',
    version: 1,
    partialize: (draft) => {
      const { sources, open, declaration } = draft
      return isTooLargeToKeep(draft) ? { declaration } : { sources, open, declaration }
    },
  }),
)

export function declare(change: Partial<Declaration>): void {
  useDraft.setState(({ declaration }) => ({ declaration: { ...declaration, ...change } }))
}

export function edit(name: string, text: string): void {
  useDraft.setState(({ sources }) => ({
    sources: sources.map((file) => (file.name === name ? { name, text } : file)),
  }))
}

export function remove(name: string): void {
  const others = <F extends { name: string }>(files: readonly F[]): F[] =>
    files.filter((file) => file.name !== name)
  useDraft.setState(({ sources, objects }) => ({
    sources: others(sources),
    objects: others(objects),
  }))
}

async function read(file: File): Promise<TextFile | BinaryFile> {
  const { name, size } = file
  checkElfSize(size)
  const bytes = new Uint8Array(await file.arrayBuffer())
  if (isElf(bytes)) checkArmFile(bytes, name)
  if (isElf(bytes) || name.endsWith('.a')) return { name, bytes }
  if (BINARY_NAME.test(name)) throw new Error(`${name} is not an ELF file.`)
  if (size > MAX_SOURCE_BYTES) throw new Error(`${name} is over the limit of 8 MB for sources.`)
  const text = plainText(bytes)
  if (text.includes('\0')) throw new Error(`${name} is not an ELF, object, C or assembly file.`)
  return { name, text }
}

/** Files replace those of the same name, and an untouched template. If one is bad, none is added. */
export async function addFiles(files: readonly File[]): Promise<void> {
  const added = await Promise.all(files.map(read))
  const texts = added.filter((file) => 'text' in file)
  const binaries = added.filter((file) => 'bytes' in file)
  const elf = binaries.find(({ bytes }) => isElf(bytes) && isExecutable(bytes))
  if (elf && added.length > 1) throw new Error(`${elf.name} is linked already: give it alone.`)
  if (elf) {
    useDraft.setState({ elf })
    return
  }
  const stays = ({ name }: { name: string }): boolean => added.every((file) => file.name !== name)
  useDraft.setState(({ sources, objects, open }) => ({
    sources: [...sources.filter((file) => stays(file) && !isTemplate(file)), ...texts],
    objects: [...objects.filter(stays), ...binaries],
    elf: null,
    open: texts.find(({ name }) => /\.[cs]$/i.test(name))?.name ?? open,
  }))
}
