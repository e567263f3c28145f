import { type ReactElement, useCallback } from 'react'
import { bitAt } from '#host/bytes.ts'
import { grouped } from '#host/peers/describe.ts'
import type { ViewProps } from '../../app/views.ts'
import { coefficientsOfBit, KEY_BITS, useKeyBit } from '../../state/params.ts'
import { Readout } from '../../ui/controls.tsx'
import { Figure } from '../../ui/Figure.tsx'
import { type Draw, focusMarker, Plot } from '../../ui/Plot.tsx'

const TITLE = 'Two nearly equal polynomials'

export function NearlyEqual({ snapshot }: ViewProps): ReactElement {
  const { v, v_prime } = snapshot.trace.polys
  if (v && v_prime) return <Comparison snapshot={snapshot} />
  return (
    <section className="figure" style={{ alignSelf: 'start' }}>
      <h2>{TITLE}</h2>
      <p className="caption">
        Comparing v with v′ takes both sides' secrets, and a private run does not give them to this
        page. Choose a seeded run to see it.
      </p>
    </section>
  )
}

function Comparison({ snapshot: { run, scheme, trace } }: ViewProps): ReactElement {
  const { n, q } = scheme
  const { v, v_prime: vPrime } = trace.polys
  const [bit, setBit] = useKeyBit()
  const half = (q - 1) / 2
  const gaps = Array.from(v, (value, i) => ((value - vPrime[i] + q + half) % q) - half)
  const group = coefficientsOfBit(n, bit)

  const draw: Draw = useCallback(
    (palette) => {
      const dots = (indices: number[]) =>
        ({
          mode: 'markers',
          x: indices.map((i) => v[i]),
          y: indices.map((i) => vPrime[i]),
          customdata: indices,
          hovertemplate: 'Coefficient %{customdata}<br>Bob %{x:,}<br>Alice %{y:,}<extra></extra>',
        }) as const
      const axis = (text: string, color: string) => ({
        title: { text, font: { color } },
        range: [-q / 50, q + q / 50],
        tickvals: [0, q / 4, q / 2, (3 * q) / 4, q],
        ticktext: ['0', 'q/4', 'q/2', '3q/4', 'q'],
      })
      return {
        data: [
          { ...dots([...v.keys()]), marker: { color: palette.secret, size: 4, opacity: 0.6 } },
          { ...dots(coefficientsOfBit(n, bit)), marker: focusMarker(palette) },
        ],
        layout: {
          showlegend: false,
          xaxis: axis("Coefficient of Bob's v", palette.bob),
          yaxis: axis("The same of Alice's v′", palette.alice),
        },
      }
    },
    [v, vPrime, n, q, bit],
  )

  const numbers = (poly: Int16Array, bits: Uint8Array): string =>
    `${group.map((i) => poly[i]).join(', ')}${scheme.method === 'reconcile' ? ' →' : '; bit'} ${bitAt(bits, bit)}`
  const largest = Math.max(...gaps.map(Math.abs))
  const equal = gaps.filter((gap) => gap === 0).length
  return (
    <Figure
      name="nearly-equal"
      isWithheld={!run.coins}
      title={TITLE}
      caption={
        `Of ${grouped(n)} coefficients, ${equal === 0 ? 'none' : `only ${equal}`} ` +
        `${equal > 1 ? 'are' : 'is'} equal, but none is more than ${grouped(largest)} apart, out ` +
        `of q = ${grouped(q)}. Points in the far corners have wrapped round.`
      }
      table={() => [
        ['coefficient', 'v (Bob)', 'v′ (Alice)', 'difference'],
        ...gaps.map((gap, i) => [i, v[i], vPrime[i], gap]),
      ]}
      controls={
        <div className="bit-readouts">
          <Readout label={`Bob's numbers for key bit ${bit}`}>{numbers(v, trace.bytes.nu)}</Readout>
          <Readout label={`Alice's numbers for key bit ${bit}`}>
            {numbers(vPrime, trace.bytes.nu_prime)}
          </Readout>
        </div>
      }
    >
      <Plot
        label="Alice's coefficients against Bob's, close to the diagonal"
        height={320}
        draw={draw}
        onPick={({ customdata }) => setBit(Number(customdata) % KEY_BITS)}
      />
    </Figure>
  )
}
