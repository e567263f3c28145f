import { Download } from 'lucide-react'
import type { ReactElement } from 'react'
import type { ExportFormat, Named } from '#host/kernels/export.ts'
import { complain } from '../../../state/notice.ts'
import { download } from '../../../ui/download.ts'

const FORMATS: [ExportFormat, string][] = [
  ['csv', 'CSV'],
  ['json', 'JSON'],
  ['md', 'Markdown'],
  ['tex', 'LaTeX'],
]

/** The results with their conditions, in the files that `kernel --export` writes. */
export function Exports({ kernels }: { kernels: readonly Named[] }): ReactElement {
  async function save(format: ExportFormat): Promise<void> {
    const { exportAs } = await import('#host/kernels/export.ts')
    download(`hopescope-kernel.${format}`, new Blob([exportAs(format, kernels)]))
  }
  return (
    <span className="exports" data-results>
      <Download aria-hidden size={14} />
      {FORMATS.map(([format, name]) => (
        <button
          key={format}
          type="button"
          aria-label={`${name} of the results`}
          onClick={() => save(format).catch(complain)}
        >
          {name}
        </button>
      ))}
    </span>
  )
}
