/** Each folder in views/ enrols itself with a view.ts. */
import type { ComponentType } from 'react'
import type { Snapshot } from '../lab/types.ts'

export interface ViewProps {
  readonly snapshot: Snapshot
}

export interface View {
  readonly path: string
  readonly title: string
  /** What the view answers, in plain words. */
  readonly question: string
  readonly order: number
  load(): Promise<{ default: ComponentType<ViewProps> }>
}

export const VIEWS: readonly View[] = Object.values(
  import.meta.glob<View>('../views/*/view.ts', { eager: true, import: 'view' }),
).sort((a, b) => a.order - b.order)
