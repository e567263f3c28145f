/** Native inputs, labelled and styled alike. */
import { type ReactElement, type ReactNode, useId } from 'react'

export interface Option<T> {
  readonly value: T
  readonly label: string
}

interface ChoiceProps<T> {
  label: string
  value: T
  options: readonly Option<T>[]
  onChange(value: T): void
}

export function Select<T extends string | number>(props: ChoiceProps<T>): ReactElement {
  const { label, value, options, onChange } = props
  const id = useId()
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <select
        id={id}
        value={value}
        onChange={(event) => onChange(options[event.target.selectedIndex].value)}
      >
        {options.map((option) => (
          <option key={option.value} value={option.value}>
            {option.label}
          </option>
        ))}
      </select>
    </div>
  )
}

/** A few choices, all in sight. */
export function Segmented<T extends string | number>(props: ChoiceProps<T>): ReactElement {
  const { label, value, options, onChange } = props
  const name = useId()
  return (
    <fieldset className="field">
      <legend>{label}</legend>
      <div className="segments">
        {options.map((option) => (
          <label key={option.value}>
            <input
              type="radio"
              name={name}
              checked={option.value === value}
              onChange={() => onChange(option.value)}
            />
            {option.label}
          </label>
        ))}
      </div>
    </fieldset>
  )
}

interface SliderProps {
  label: string
  value: number
  min: number
  max: number
  step?: number
  /** The value with its unit, if the bare number will not do. */
  shown?: string
  onChange(value: number): void
}

export function Slider({ label, shown, onChange, ...range }: SliderProps): ReactElement {
  const id = useId()
  return (
    <div className="field">
      <span className="slider-head">
        <label htmlFor={id}>{label}</label>
        <b aria-hidden>{shown ?? range.value}</b>
      </span>
      <input
        id={id}
        type="range"
        aria-valuetext={shown}
        onChange={(event) => onChange(event.target.valueAsNumber)}
        {...range}
      />
    </div>
  )
}

/** A number or a few words, with their meaning. */
export function Readout({ label, children }: { label: string; children: ReactNode }): ReactElement {
  return (
    <dl className="readout">
      <dt>{label}</dt>
      <dd data-readout={label}>{children}</dd>
    </dl>
  )
}
