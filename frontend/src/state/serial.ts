/** The board on Web Serial. The page chooses the port, and the worker opens it. */
import { create } from 'zustand'
import { titleOf } from '#host/peers/describe.ts'
import type { Identity } from '#host/peers/peer.ts'
import { standIn } from '#host/runs/link.ts'
import { lab } from '../lab/client.ts'
import { SERIAL } from '../lab/types.ts'
import { announce, complain, dismiss } from './notice.ts'
import { recast, startRun, useRun } from './run.ts'

interface SerialState {
  readonly board: Identity | null
  readonly isConnecting: boolean
}

export const useSerial = create<SerialState>(() => ({ board: null, isConnecting: false }))

export const hasWebSerial = 'serial' in navigator

export const NO_WEB_SERIAL =
  'This browser has no Web Serial, so it cannot reach a real board. That takes a desktop Chrome, ' +
  'Edge or Firefox, on HTTPS or localhost. The virtual boards work here.'

/** False after a failure, when the user may want another port. */
let trustsGrantedPort = true
let awaitsReturn = false

/** Undefined if the user cancels. */
async function choosePort(): Promise<SerialPort | undefined> {
  const granted = await navigator.serial.getPorts()
  if (granted.length === 1 && trustsGrantedPort) return granted[0]
  return navigator.serial.requestPort().catch((error: DOMException) => {
    if (error.name === 'NotFoundError') return undefined
    throw error
  })
}

async function watchForLoss(): Promise<void> {
  const cause = await lab.untilLost()
  if (cause === null) return
  awaitsReturn = true
  useSerial.setState({ board: null })
  complain(cause)
}

async function open(port: SerialPort): Promise<void> {
  const board = await lab.connect((await navigator.serial.getPorts()).indexOf(port))
  trustsGrantedPort = true
  awaitsReturn = false
  useSerial.setState({ board })
  watchForLoss()
  const problem = board.board?.problem
  announce(`Connected: ${titleOf(board)}.${problem ? ` At start-up, ${problem}.` : ''}`)
  const { alice } = useRun.getState().settings
  await startRun(alice === SERIAL ? {} : { bob: SERIAL })
}

export async function connect(port?: SerialPort): Promise<void> {
  if (!hasWebSerial) return complain(NO_WEB_SERIAL)
  const { board, isConnecting } = useSerial.getState()
  if (board || isConnecting) return
  dismiss()
  useSerial.setState({ isConnecting: true })
  try {
    const chosen = port ?? (await choosePort())
    if (chosen) await open(chosen)
  } catch (error) {
    trustsGrantedPort = false
    complain(error)
  } finally {
    useSerial.setState({ isConnecting: false })
  }
}

export async function disconnect(): Promise<void> {
  const { board } = useSerial.getState()
  if (!board) return
  const { alice, bob } = useRun.getState().settings
  const twin = (name: string): string => (name === SERIAL ? standIn(board) : name)
  recast({ alice: twin(alice), bob: twin(bob) })
  await lab.disconnect()
  dismiss()
  useSerial.setState({ board: null })
}

if (hasWebSerial) {
  navigator.serial.addEventListener('connect', (event) => {
    if (awaitsReturn) connect(event.target as SerialPort)
  })
}
