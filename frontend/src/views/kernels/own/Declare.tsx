import { type ReactElement, useId } from 'react'
import { Segmented, Select } from '../../../ui/controls.tsx'
import { CORE_OPTIONS } from '../parts/words.ts'
import { declare, useDraft } from './draft.ts'
import { analyseDraft } from './outcome.ts'

const LEVELS = [...'0123sg'].map((value) => ({ value, label: `-O${value}` }))

interface FieldProps {
  label: string
  name: 'call' | 'n' | 'q' | 'range' | 'define'
  placeholder: string
}

function Field({ label, name, placeholder }: FieldProps): ReactElement {
  const id = useId()
  const value = useDraft(({ declaration }) => declaration[name])
  return (
    <div className="field" data-field={name}>
      <label htmlFor={id}>{label}</label>
      <input
        id={id}
        type="text"
        spellCheck={false}
        autoCapitalize="off"
        value={value}
        placeholder={placeholder}
        onChange={({ target }) => declare({ [name]: target.value })}
      />
    </div>
  )
}

/** All that the user has to say. The bench probes for the rest. */
export function Declare(): ReactElement {
  const { cpu, optimise } = useDraft((draft) => draft.declaration)
  const isLinked = useDraft((draft) => draft.elf !== null)
  return (
    <form
      className="kernels-bar kernels-declare"
      onSubmit={(event) => {
        event.preventDefault()
        analyseDraft()
      }}
    >
      <Field label="The call" name="call" placeholder="ntt(poly, zetas)" />
      <Field label="n" name="n" placeholder="256" />
      <Field label="q" name="q" placeholder="no NTT" />
      <Field label="Input range" name="range" placeholder="0:q−1" />
      <Segmented
        label="Core"
        value={cpu}
        options={CORE_OPTIONS}
        onChange={(next) => declare({ cpu: next })}
      />
      {!isLinked && (
        <Select
          label="Optimise"
          value={optimise}
          options={LEVELS}
          onChange={(next) => declare({ optimise: next })}
        />
      )}
      {!isLinked && <Field label="Macros" name="define" placeholder="NAME=1" />}
      <button type="submit" className="primary">
        Analyse
      </button>
    </form>
  )
}
