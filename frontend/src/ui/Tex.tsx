import 'katex/dist/katex.min.css'
import katex from 'katex'
import { type ReactElement, useLayoutEffect, useRef } from 'react'

/** One displayed formula. Only More.tsx imports this, and lazily. */
export default function Tex({ children }: { children: string }): ReactElement {
  const line = useRef<HTMLDivElement>(null)
  useLayoutEffect(() => {
    if (line.current) katex.render(`\\displaystyle ${children}`, line.current)
  }, [children])
  return <div ref={line} className="formula" />
}
