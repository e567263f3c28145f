import { ArrowLeftRight } from 'lucide-react'
import { type ReactElement, type ReactNode, useCallback } from 'react'
import { isLeaky } from '#host/bench/ladder.ts'
import type { Listed } from '#host/profile/variants.ts'
import { Select } from '../../../ui/controls.tsx'
import * as bench from '../client.ts'
import { useVersions, type Version } from '../own/versions.ts'
import { Computed } from '../parts/Computed.tsx'
import { conditionsInWords } from '../parts/conditions.ts'
import { CORE_OPTIONS, optionsOf } from '../parts/words.ts'
import {
  type Catalogue,
  type Contender,
  idOf,
  isYours,
  kernelNames,
  type Pair,
  useContender,
  YOURS,
} from './contenders.ts'

const NOT_HERE =
  'Your own kernel is never part of a link, and none has been analysed in this tab. Open "Your own" first, or choose one of ours.'

async function contenderOf(
  letter: Contender['letter'],
  id: string,
  catalogue: Catalogue,
  versions: readonly Version[],
): Promise<Contender> {
  const version = versions.find((each) => each.id === id)
  if (version) return { letter, ...version }
  const row = catalogue.find((each) => idOf(each) === id)
  if (!row) throw new Error(NOT_HERE)
  const analysis = await bench.analysis(row, letter)
  const title = `${row.name} ${row.variant}${isLeaky(row) ? ' (leaks)' : ''}`
  return { letter, title, analysis, conditions: conditionsInWords(analysis) }
}

/** The row nearest to the one wanted, which this core or kernel may lack. */
function nearest(catalogue: Catalogue, wanted: Pick<Listed, 'cpu' | 'name' | 'variant'>): string {
  const ofCore = catalogue.filter(({ cpu, request }) => cpu === wanted.cpu && request)
  const name = ofCore.some((row) => row.name === wanted.name) ? wanted.name : kernelNames(ofCore)[0]
  const rows = ofCore.filter((row) => row.name === name)
  return idOf(rows.find(({ variant }) => variant === wanted.variant) ?? rows[0])
}

interface Props {
  catalogue: Catalogue
  children(pair: Pair): ReactNode
}

/** The choice of A and B, above whatever is drawn of them. */
export function WithPair({ catalogue, children }: Props): ReactElement {
  const versions = useVersions((state) => state.versions)
  const [a, setA] = useContender('a', catalogue)
  const [b, setB] = useContender('b', catalogue)
  const job = useCallback(
    (): Promise<Pair> =>
      Promise.all([
        contenderOf('A', a, catalogue, versions),
        contenderOf('B', b, catalogue, versions),
      ]),
    [a, b, catalogue, versions],
  )

  /** While the two are variants of one kernel, B follows A to another. */
  function chooseA(id: string): void {
    const [before, after, other] = [a, id, b].map((one) =>
      catalogue.find((row) => idOf(row) === one),
    )
    setA(id)
    if (after && other && before?.cpu === other.cpu && before.name === other.name) {
      setB(nearest(catalogue, { ...after, variant: other.variant }))
    }
  }
  function swap(): void {
    setA(b)
    setB(a)
  }

  return (
    <>
      <div className="kernels-bar kernels-pickers">
        <Picker letter="A" id={a} catalogue={catalogue} onChange={chooseA} />
        <button type="button" aria-label="Swap A and B" title="Swap A and B" onClick={swap}>
          <ArrowLeftRight aria-hidden size={16} />
        </button>
        <Picker letter="B" id={b} catalogue={catalogue} onChange={setB} />
      </div>
      <Computed job={job}>{children}</Computed>
    </>
  )
}

interface PickerProps {
  letter: string
  id: string
  catalogue: Catalogue
  onChange(id: string): void
}

function Picker({ letter, id, catalogue, onChange }: PickerProps): ReactElement {
  const versions = useVersions((state) => state.versions)
  const row = catalogue.find((each) => idOf(each) === id) ?? catalogue[0]
  const move = (change: Partial<Listed>): void =>
    onChange(nearest(catalogue, { ...row, ...change }))
  const variants = isYours(id)
    ? versions.map((version) => ({ value: version.id, label: version.title }))
    : catalogue
        .filter(({ cpu, name, request }) => cpu === row.cpu && name === row.name && request)
        .map((each) => ({
          value: idOf(each),
          label: each.variant + (isLeaky(each) ? ' (leaks)' : ''),
        }))
  return (
    <div className="kernels-picker">
      <b aria-hidden>{letter}</b>
      {!isYours(id) && (
        <Select
          label={`Core of ${letter}`}
          value={row.cpu}
          options={CORE_OPTIONS}
          onChange={(cpu) => move({ cpu })}
        />
      )}
      <Select
        label={`Kernel ${letter}`}
        value={isYours(id) ? YOURS : row.name}
        options={[
          { value: YOURS, label: 'Your own' },
          ...optionsOf(kernelNames(catalogue, row.cpu)),
        ]}
        onChange={(name) => (name === YOURS ? onChange(YOURS) : move({ name }))}
      />
      {variants.length > 0 && (
        <Select label={`Variant ${letter}`} value={id} options={variants} onChange={onChange} />
      )}
    </div>
  )
}
