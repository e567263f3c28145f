/** Rewrites a module so that it reports every condition, address and operand of a division. */
import { execFileSync } from 'node:child_process'

const IMPORTS = ['i32', 'i64'].map(
  (type) => `(import "watch" "note" (func $note_${type} (param ${type}) (result ${type})))`,
)

/** The folded text format, as nested arrays. */
function parse(text) {
  const stack = [[]]
  for (const [token] of text.matchAll(/"(?:\\.|[^"\\])*"|;;.*|[()]|[^\s()]+/g)) {
    if (token === '(') stack.push([])
    else if (token === ')') stack.at(-2).push(stack.pop())
    else if (!token.startsWith(';;')) stack.at(-1).push(token)
  }
  return stack[0][0]
}

/** Those of an instruction's operands that can change how long it takes. */
function telling(name, operands) {
  if (/^(br_if|br_table|select|call_indirect)$/.test(name)) return operands.slice(-1)
  if (/^if$|\.(load|store)/.test(name)) return operands.slice(0, 1)
  return /\.(div|rem)_|^memory\.(copy|fill)/.test(name) ? operands : []
}

function print(node) {
  if (!Array.isArray(node)) return node
  const [name] = node
  const operands = node.filter((child) => Array.isArray(child) && child[0] !== 'result')
  const noted = telling(name, operands)
  const type = /^i64\.(div|rem)/.test(name) ? 'i64' : 'i32'
  const parts = node.map((child) =>
    noted.includes(child) ? `(call $note_${type} ${print(child)})` : print(child),
  )
  return `(${parts.join(' ')})`
}

/** The result imports `watch.note`, which must return its argument. */
export function instrument(path) {
  const run = (tool, options, input) => execFileSync(tool, options, { input, maxBuffer: 2 ** 28 })
  const [keyword, ...fields] = parse(run('wasm-dis', [path]).toString())
  const text = print([keyword, ...IMPORTS, ...fields])
  return new WebAssembly.Module(run('wasm-as', ['-', '--enable-simd', '--output=-'], text))
}
