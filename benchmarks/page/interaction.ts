import type { Locator, Page } from 'playwright-core'

/** Something a user does, to be timed. */
export type Interaction = {
  readonly name: string
  /** Where it starts, such as `#/exchange?step=3`. */
  readonly hash: string
} & ({ click(page: Page): Locator } | { drag(page: Page): Locator })
