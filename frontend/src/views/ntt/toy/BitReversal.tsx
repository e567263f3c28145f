import { type ReactElement, useCallback } from 'react'
import type { Network } from '#host/ntt/network.ts'
import { choiceParam, useParam } from '../../../state/params.ts'
import { Readout, Segmented } from '../../../ui/controls.tsx'
import { Figure } from '../../../ui/Figure.tsx'
import { heightFor } from '../network/layout.ts'
import { NetworkDrawing } from '../network/NetworkDrawing.tsx'
import { networkTable } from '../network/stages.ts'
import { Computed, type Lab } from '../parts/Computed.tsx'
import { Sentence } from '../parts/Sentence.tsx'
import { usePictureHeight, zoomAt } from '../parts/size.ts'
import { binary, Sorting } from './Sorting.tsx'
import { placeParam, SizeControl, useToyPoly } from './toy.tsx'

const ORDERED = choiceParam('ordered', ['values', 'coefficients'])
const INDEX = placeParam('index', 1)

export function BitReversal(): ReactElement {
  const { ring, poly } = useToyPoly('f')
  const [ordered, setOrdered] = useParam(ORDERED)
  const [param, choose] = useParam(INDEX)
  const wanted = usePictureHeight()
  const job = useCallback((lab: Lab) => lab.forward(ring, poly, ordered), [ring, poly, ordered])

  function figure(network: Network): ReactElement {
    const { indices } = network
    const { n } = network.ring
    const index = param % n
    const shufflesInput = indices.values[1] === 1
    const reversed = indices[shufflesInput ? 'coefficients' : 'values'][index]
    const sizing = { height: heightFor(n, wanted), zoom: zoomAt(wanted) }

    const sorting = (
      <Sorting {...sizing} n={n} isMirrored={!shufflesInput} chosen={index} onChoose={choose} />
    )
    return (
      <Figure
        wide
        name="ntt-bit-reversal"
        title="Why one end is always shuffled"
        table={() => networkTable(network)}
        caption="Both choices are one network with its rows renumbered: the same numbers meet the same twiddles. Choose an index to follow it."
        controls={
          <>
            <SizeControl />
            <Segmented
              label="Keep in order"
              value={ordered}
              options={[
                { value: 'values', label: 'Values' },
                { value: 'coefficients', label: 'Coefficients' },
              ]}
              onChange={setOrdered}
            />
            <Readout label={`Index ${index} lies in row ${reversed}`}>
              {binary(index, n)} backwards is {binary(reversed, n)}
            </Readout>
            <p className="caption ntt-whole">
              NewHope keeps the values in order, and skips this shuffle of its noise. Random numbers
              are as random in any order.
            </p>
          </>
        }
      >
        <Sentence>
          {shufflesInput
            ? 'Put even before odd, then do so again in each half. Every index lands where its bits read backwards.'
            : 'With the coefficients in order, the values come out shuffled instead, by the same reversal of bits.'}
        </Sentence>
        <div className="ntt-pair">
          {shufflesInput && sorting}
          <div style={{ flexGrow: 2.5 }}>
            <NetworkDrawing
              {...sizing}
              label="The forward transform, with one end in bit-reversed order"
              network={network}
              numbersValues
            />
          </div>
          {!shufflesInput && sorting}
        </div>
      </Figure>
    )
  }

  return <Computed job={job}>{figure}</Computed>
}
