/** The small ring and the two polynomials that the first chapters share. */
import { type ReactElement, useId, useMemo, useState } from 'react'
import { messageOf } from '#host/errors.ts'
import { parseCoefficients } from '#host/ntt/coefficients.ts'
import { TOY_RINGS } from '#host/ntt/network.ts'
import type { Ring } from '#wasm/core/transforms.ts'
import { choiceParam, integerParam, type Param, useParam } from '../../../state/params.ts'
import { Segmented } from '../../../ui/controls.tsx'

const SIZE = choiceParam(
  'n',
  TOY_RINGS.map(({ n }) => String(n)),
)
export const LARGEST_N = TOY_RINGS[TOY_RINGS.length - 1].n

/** The digits of π and e. */
const EXAMPLES = { f: '31415926535897932384626433832795', g: '27182818284590452353602874713526' }
type PolyName = keyof typeof EXAMPLES

/** Null stands for the example, whatever the size. */
const polyParam = (name: PolyName, ring: Ring): Param<number[] | null> => ({
  name,
  initial: null,
  expects: `at most ${ring.n} whole numbers`,
  parse(text) {
    try {
      return parseCoefficients(text, ring)
    } catch {
      return undefined
    }
  },
  format: (poly) => poly?.join('_') ?? '',
})

function useRing(): [Ring, (n: string) => void] {
  const [size, setSize] = useParam(SIZE)
  return [TOY_RINGS.find(({ n }) => String(n) === size) ?? TOY_RINGS[0], setSize]
}

interface ToyPoly {
  readonly ring: Ring
  readonly poly: readonly number[]
  setPoly(poly: number[] | null): void
}

export function useToyPoly(name: PolyName): ToyPoly {
  const [ring] = useRing()
  const [typed, setPoly] = useParam(useMemo(() => polyParam(name, ring), [name, ring]))
  const poly = useMemo(
    () => typed ?? Array.from(EXAMPLES[name].slice(0, ring.n), Number),
    [typed, name, ring],
  )
  return { ring, poly, setPoly }
}

/** A row or column of a picture. Read it mod n, since it outlives a change of size. */
export const placeParam = (name: string, initial: number): Param<number> =>
  integerParam(name, initial, 0, LARGEST_N - 1)

export function SizeControl(): ReactElement {
  const [ring, setSize] = useRing()
  const polys = [useToyPoly('f'), useToyPoly('g')]
  return (
    <Segmented
      label={`Size n, with q = ${ring.q}`}
      value={String(ring.n)}
      options={TOY_RINGS.map(({ n }) => ({ value: String(n), label: String(n) }))}
      onChange={(size) => {
        for (const { setPoly } of polys) setPoly(null)
        setSize(size)
      }}
    />
  )
}

export function PolyField({ name }: { name: PolyName }): ReactElement {
  const { ring, poly, setPoly } = useToyPoly(name)
  const [draft, setDraft] = useState<{ text: string; problem?: string }>()
  const id = useId()

  function type(text: string): void {
    try {
      setPoly(parseCoefficients(text, ring))
      setDraft({ text })
    } catch (error) {
      setDraft({ text, problem: messageOf(error) })
    }
  }

  return (
    <div className="field">
      <label htmlFor={id}>Coefficients of {name}</label>
      <input
        id={id}
        type="text"
        autoComplete="off"
        spellCheck={false}
        aria-invalid={draft?.problem !== undefined}
        value={draft?.text ?? poly.join(', ')}
        onChange={(event) => type(event.target.value)}
        onBlur={() => setDraft(undefined)}
      />
      {draft?.problem && (
        <p role="alert" className="ntt-problem">
          {draft.problem}
        </p>
      )}
    </div>
  )
}
