import type { Locator, Page } from 'playwright-core'

/** Something a user does, to be timed. */
export type Interaction = {
  readonly name: string
  /** Where it starts, such as `#/exchange?step=3`. */
  readonly hash: string
  /** An untimed click that comes first. */
  first?(page: Page): Locator
} & (
  | { click(page: Page): Locator }
  | { drag(page: Page): Locator }
  | { scroll(page: Page): Locator }
)

type Finder = (page: Page) => Locator

export const labelled =
  (label: string): Finder =>
  (page) =>
    page.getByLabel(label, { exact: true })

export const button =
  (name: string): Finder =>
  (page) =>
    page.getByRole('button', { name }).first()

export const chapter =
  (title: string): Finder =>
  (page) =>
    page.locator('.chapters').getByText(title)

export const opening = (title: string): Interaction => ({
  name: 'Open the view',
  hash: '#/exchange',
  click: (page) => page.getByRole('link', { name: title }),
})
