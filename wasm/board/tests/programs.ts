/** Seeded random snippets of assembly, and the registers that they start from. */
import { FORMS } from './forms.ts'

/** For a longer run than CI's: BOARD_TRIALS=50 npx vitest run wasm/board */
export const TRIALS = Number(process.env.BOARD_TRIALS ?? 1)

const CONDITIONS = 'eq ne cs cc mi pl vs vc hi ls ge lt gt le'.split(' ')
const EDGES = [0, 1, 0x7f, 0x80, 0xff, 0x7f7f, 0x7fff, 0x8000, 0x8080, 0xffff]
const LOW = [0, 1, 2, 3, 4, 5, 6, 7]
export const GENERAL = [...LOW, 8, 9, 10, 11, 12, 14]

/** Marsaglia's xorshift. */
export class Dice {
  constructor(private state) {}

  word() {
    this.state ^= this.state << 13
    this.state ^= this.state >>> 17
    this.state ^= this.state << 5
    return this.state >>> 0
  }

  between = (low, high) => low + Math.floor((this.word() / 2 ** 32) * (high - low + 1))
  pick = (choices) => choices[this.between(0, choices.length - 1)]
  some = (count, draw) => Array.from({ length: count }, draw)

  distinct(count, choices) {
    const left = [...choices]
    return this.some(count, () => left.splice(this.between(0, left.length - 1), 1)[0])
  }

  /** The bits of a float: often an ordinary one, or a zero, an infinity or a NaN. */
  float() {
    const ordinary = this.between(110, 160) * 2 ** 23 + (this.word() >>> 9)
    const special = this.pick([0, 0x3fc0_0000, 0x4020_0000, 0x7f80_0000, 0x7f80_0001, 0x7fc0_0002])
    const size = this.pick([ordinary, ordinary, special, this.operand()])
    return (size ^ this.pick([0, 2 ** 31])) >>> 0
  }

  /** Often at the edge of a carry, an overflow or a saturation, in either half. */
  operand() {
    const edges = this.pick(EDGES) * 2 ** 16 + this.pick(EDGES)
    const extreme = this.pick([0, 2 ** 31 - 1, 2 ** 31, 0x8000_8000, 2 ** 32 - 1])
    return this.pick([
      this.word(),
      this.word(),
      this.word() >>> this.between(0, 31),
      edges,
      extreme,
    ])
  }
}

/** `base` always points into memory and `index` is a small multiple of 4: nothing else sets them. */
function holesFor(dice, base, index) {
  const free = GENERAL.filter((r) => r !== base && r !== index)
  const low = free.filter((r) => r < 8)
  const a = dice.pick(low)
  const names = (registers) => registers.map((r) => `r${r}`).join(', ')
  const list = (registers) => `{${names([...new Set(registers)].sort((x, y) => x - y))}}`
  const run = (bank, count) => {
    const first = dice.between(0, count - 1)
    return `{${bank}${first}-${bank}${dice.between(first, count - 1)}}`.replace(/(\w+)-\1\b/, '$1')
  }
  const byte = () => dice.between(1, 255)
  return {
    base: () => `r${base}`,
    index: () => `r${index}`,
    a: () => `r${a}`,
    low: () => `r${dice.pick(low)}`,
    r: () => `r${dice.pick(free)}`,
    two: () => names(dice.distinct(2, free)),
    lows: () => list(dice.distinct(dice.between(1, low.length), low)),
    list: () => list(dice.distinct(dice.between(2, free.length), free)),
    'list with a': () => list([a, ...dice.distinct(3, low)]),
    lr: () => '{lr}',
    pc: () => '{pc}',
    s: () => `s${dice.between(0, 31)}`,
    d: () => `d${dice.between(0, 15)}`,
    'two s': (first = dice.between(0, 30)) => `s${first}, s${first + 1}`,
    's list': () => run('s', 32),
    'd list': () => run('d', 16),
    cc: () => dice.pick(CONDITIONS),
    word: () => dice.operand(),
    field: (first = dice.between(0, 31)) => `#${first}, #${dice.between(1, 32 - first)}`,
    constant: () =>
      dice.pick([1, 0x1_0001, 0x100_0100, 0x101_0101, 2 ** dice.between(1, 24), 2 ** 24]) * byte(),
    '!': () => dice.pick(['', '!']),
    comma: () => ',',
  }
}

/** <LOW..HIGH*STEP> is a number, and <same> repeats the last number, list or condition. */
function fill(form, dice, holes) {
  let last = ''
  return form.replace(/<(.*?)>/g, (_, hole) => {
    if (hole === 'same') return last
    const range = /^(-?\d+)\.\.(\d+)\*?(\d*)$/.exec(hole)
    const text = range ? dice.between(+range[1], +range[2]) * (range[3] || 1) : holes[hole]()
    if (range || /list|lows|cc/.test(hole)) last = text
    return text
  })
}

const PLAIN_FORMS = FORMS.m4.filter((form) => !/;|^(isb|movs <low>, <low>)$/.test(form))
const NARROW_FORMS = PLAIN_FORMS.filter((form) => FORMS.m0.includes(form))

export class Writer {
  constructor(private readonly dice) {
    ;[this.base, this.index] = dice.distinct(2, LOW)
  }

  line = (form) => fill(form, this.dice, holesFor(this.dice, this.base, this.index))

  /** The assembler is not told of the IT, so that any instruction can follow, unsuffixed. */
  itBlock(usable = () => true) {
    const { dice } = this
    const mask = dice.between(1, 15)
    const length = 4 - Math.log2(mask & -mask)
    const draw = () => dice.pick(dice.pick([PLAIN_FORMS, NARROW_FORMS]).filter(usable))
    const it = `.inst.n ${0xbf00 + 16 * dice.between(0, CONDITIONS.length - 1) + mask}`
    return [it, ...dice.some(length, () => this.line(draw()))].join('; ')
  }
}
