import { type ReactElement, type ReactNode, useState } from 'react'
import { later } from './later.tsx'

/** A formula in TeX, for use inside More. It wraps at relations where the page is narrow. */
export const Formula = later(() => import('./Tex.tsx'))

/** Mathematics and detail, which open on demand and load only then. */
export function More({ title, children }: { title: string; children: ReactNode }): ReactElement {
  const [isOpen, setOpen] = useState(false)
  return (
    <details className="more" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{title}</summary>
      {isOpen && children}
    </details>
  )
}
