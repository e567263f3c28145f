import type { VirtualBoard } from '#wasm/board/board.ts'
import { Queue } from '../queue.ts'
import type { OpenWire } from './wire.ts'

/** Other work gets a turn after this many cycles: a second of the board's time. */
const SLICE_CYCLES = 24_000_000

/** The board runs whenever it has something to do, as fast as it can. */
export const virtualWire =
  (board: VirtualBoard): OpenWire =>
  async (listener) => {
    const queue = new Queue()
    let isOpen = true
    async function runUntilIdle(): Promise<void> {
      while (isOpen) {
        const state = board.run(SLICE_CYCLES)
        listener.received(board.receive())
        if (state === 'idle') return
        await new Promise((resolve) => setTimeout(resolve))
      }
    }
    board.run(SLICE_CYCLES) // it starts up, and can then hear the greeting
    return {
      send(bytes) {
        board.send(bytes)
        return queue.run(runUntilIdle)
      },
      async close() {
        isOpen = false
      },
    }
  }
