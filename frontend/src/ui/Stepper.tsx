import { ChevronLeft, ChevronRight, Pause, Play } from 'lucide-react'
import { type ReactElement, useEffect, useState } from 'react'

interface Props {
  /** What one step is called, such as "layer". */
  noun: string
  /** From 0 to `last`. */
  step: number
  last: number
  intervalMs: number
  onChange(step: number): void
}

/** Back, play and forward. Each of them wraps round at the ends. */
export function Stepper({ noun, step, last, intervalMs, onChange }: Props): ReactElement {
  const [isPlaying, setPlaying] = useState(false)
  if (isPlaying && step >= last) setPlaying(false)
  useEffect(() => {
    if (!isPlaying) return
    const timer = setTimeout(() => onChange(step + 1), intervalMs)
    return () => clearTimeout(timer)
  }, [isPlaying, step, intervalMs, onChange])

  function move(by: number): void {
    setPlaying(false)
    onChange((step + by + last + 1) % (last + 1))
  }
  function togglePlay(): void {
    if (step >= last) onChange(0)
    setPlaying(!isPlaying)
  }

  return (
    <div className="stepper">
      <button type="button" aria-label={`Previous ${noun}`} onClick={() => move(-1)}>
        <ChevronLeft aria-hidden size={18} />
      </button>
      <button type="button" onClick={togglePlay}>
        {isPlaying ? <Pause aria-hidden size={16} /> : <Play aria-hidden size={16} />}
        {isPlaying ? 'Pause' : 'Play'}
      </button>
      <button type="button" aria-label={`Next ${noun}`} onClick={() => move(1)}>
        <ChevronRight aria-hidden size={18} />
      </button>
    </div>
  )
}
