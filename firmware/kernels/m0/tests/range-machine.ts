/** Runs the image's own instructions, with ranges in place of a polynomial's entries.
 * Addresses and branches must be known, so one run stands for every input. */
import { built } from './fixture.ts'
import { asLanes, halfword, hull, lanes, ON_RANGES, SAMPLES, single } from './ranges.ts'

const [SP, LR, PC] = [13, 14, 15]
const STACK_TOP = 0x4000_0000
const RETURNED = 0

const LISTING = new Map(
  [...String(built('m0/f0.lst')).matchAll(/^ *([\da-f]+):\t([a-z]+)\S*\t([^@;<\n]*)/gm)].map(
    ([, address, name, operands]) => [
      Number.parseInt(address, 16),
      { name, operands: operands.match(/[#\w]+/g) },
    ],
  ),
)

const ON_NUMBERS = {
  add: (a, b) => a + b,
  sub: (a, b) => a - b,
  neg: (_, a) => -a,
  mov: (_, a) => a,
  and: (a, b) => a & b,
  orr: (a, b) => a | b,
  lsl: (a, bits) => a << bits,
  lsr: (a, bits) => a >>> bits,
}

const TAKEN = {
  b: () => true,
  beq: ({ zero }) => known(zero),
  bne: ({ zero }) => !known(zero),
  bcs: ({ carry }) => known(carry),
}

function known(value) {
  if (value === undefined || value.kind) throw new Error('An entry steers the code')
  return value
}

const numberOf = (register) => ({ sp: SP, lr: LR, pc: PC })[register] ?? Number(register.slice(1))

export class RangeMachine {
  /** By address: a range, or SAMPLES. */
  entries = new Map()
  stack = new Map()

  /** `program` supplies the symbols, and the memory that is known. */
  constructor(program) {
    this.program = program
  }

  /** A polynomial whose entries may be anything in the range. */
  place(n, range) {
    const address = this.program.place(2 * n)
    for (let i = 0; i < n; i++) this.entries.set(address + 2 * i, range)
    return address
  }

  rangeOf(address, n) {
    return hull(Array.from({ length: n }, (_, i) => this.entries.get(address + 2 * i)))
  }

  call(symbol, args) {
    this.registers = Array.from({ length: 16 }, (_, i) => (args[i] ?? 0) >>> 0)
    this.registers[SP] = STACK_TOP
    this.registers[LR] = RETURNED
    this.flags = {}
    for (let at = this.program.address(symbol) & ~1; at !== RETURNED; at = this.registers[PC]) {
      const { name, operands } = LISTING.get(at)
      this.registers[PC] = at + 2
      try {
        this.execute(name, operands)
      } catch (error) {
        throw new Error(`${error.message}, at ${at.toString(16)}: ${name} ${operands}`)
      }
    }
  }

  value(operand) {
    if (operand[0] === '#') return Number(operand.slice(1))
    const register = numberOf(operand)
    return register === PC ? (this.registers[PC] + 2) & ~3 : this.registers[register]
  }

  execute(name, operands) {
    const [first, ...rest] = operands
    const address = () => rest.reduce((sum, part) => sum + known(this.value(part)), 0) >>> 0
    if (name in TAKEN) {
      if (TAKEN[name](this.flags)) this.registers[PC] = Number.parseInt(first, 16)
    } else if (name === 'ldr' || name === 'ldrh') {
      this.registers[numberOf(first)] = this.load(address(), name === 'ldr')
    } else if (name === 'str' || name === 'strh') {
      this.store(address(), this.value(first), name === 'str')
    } else if (name === 'ldmia' || name === 'stmia') {
      this.registers[numberOf(first)] = this.transfer(this.value(first), rest, name === 'ldmia')
    } else if (name === 'pop') {
      this.registers[SP] = this.transfer(this.registers[SP], operands, true)
    } else if (name === 'push') {
      this.registers[SP] -= 4 * operands.length
      this.transfer(this.registers[SP], operands, false)
    } else if (name === 'cmp') {
      this.compute('subs', operands)
    } else {
      this.registers[numberOf(first)] = this.compute(name, operands)
    }
  }

  compute(name, operands) {
    const operation = name.replace(/s$/, '')
    const [a, b] = operands.slice(-2).map((operand) => this.value(operand))
    const isKnown = !b.kind && (!a.kind || operation === 'mov' || operation === 'neg')
    const result = isKnown ? ON_NUMBERS[operation](a, b) >>> 0 : ON_RANGES[operation](a, b)
    if (operation !== name) {
      this.flags = isKnown
        ? { zero: result === 0, carry: name === 'subs' ? a >= b : undefined }
        : {}
    }
    return result
  }

  /** Returns the address after the last word. */
  transfer(base, list, loading) {
    for (const [i, register] of list.entries()) {
      const address = known(base) + 4 * i
      if (loading) this.registers[numberOf(register)] = this.load(address, true)
      else this.store(address, this.value(register), true)
    }
    return base + 4 * list.length
  }

  load(address, isWord) {
    const entry = this.entries.get(address)
    if (entry === SAMPLES && isWord) return SAMPLES
    if (entry) return isWord ? lanes(entry, this.entries.get(address + 2)) : lanes(entry)
    if (this.stack.has(address)) return this.stack.get(address)
    const { buffer } = this.program.read(address, isWord ? 4 : 2)
    return (isWord ? new Uint32Array(buffer) : new Uint16Array(buffer))[0]
  }

  store(address, value, isWord) {
    if (!this.entries.has(address)) {
      this.stack.set(address, known(value))
    } else if (isWord) {
      this.entries.set(address, halfword(asLanes(value).low))
      this.entries.set(address + 2, halfword(asLanes(value).high))
    } else {
      this.entries.set(address, halfword(single(value)))
    }
  }
}
