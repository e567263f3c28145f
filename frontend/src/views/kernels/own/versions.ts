/** The user's analysed kernels, which can stand as A or B. They last as long as the tab. */
import { create } from 'zustand'
import { type Contender, YOURS } from '../pair/contenders.ts'

export interface Version extends Omit<Contender, 'letter'> {
  readonly id: string
}

/** The latest comes first. */
export const useVersions = create<{ versions: readonly Version[] }>(() => ({ versions: [] }))

export function setLatest(latest: Omit<Version, 'id'>): void {
  useVersions.setState(({ versions }) => ({
    versions: [{ ...latest, id: YOURS }, ...versions.filter(({ id }) => id !== YOURS)],
  }))
}

/** Keeps the latest as it is now, to compare later edits with. Gives its title. */
export function keepLatest(): string {
  const { versions } = useVersions.getState()
  const [latest, number] = [versions[0], versions.length]
  const kept = { ...latest, id: `${YOURS}-${number}`, title: `${latest.title}, version ${number}` }
  useVersions.setState({ versions: [...versions, kept] })
  return kept.title
}
