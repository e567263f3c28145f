/**
 * Times whole key exchanges: our WebAssembly sets beside two ML-KEM-1024 libraries.
 *
 *     npx tsx benchmarks/wasm-peers.ts [--chromium]
 *
 * With --chromium, this file bundles itself and `measure` runs in a page. That is why it imports
 * Node's modules only where it uses them.
 */
import { ml_kem1024 } from '@noble/post-quantum/ml-kem.js'
import { createMLKEM1024 } from '@oqs/liboqs-js'
import { Core } from '#wasm/core/core.ts'
import project from '../package-lock.json' with { type: 'json' }

const CORE_WASM = 'build/wasm/core.wasm'
const WARM_UP_MS = 150
const TURN_MS = 2
const ROUNDS = 300
const LIBOQS = '@oqs/liboqs-js'
const NOBLE = '@noble/post-quantum'

interface Contender {
  scheme: string
  implementation: string
  /** Runs keygen, encaps and decaps on new coins, and returns both parties' keys. */
  exchange(): [Uint8Array, Uint8Array]
}

interface Result extends Omit<Contender, 'exchange'> {
  /** The mean time of an exchange in each turn. */
  microseconds: number[]
}

/** The peers draw their own coins, so ours are drawn inside the timed code too. */
const coins = (count: number): Uint8Array => crypto.getRandomValues(new Uint8Array(count))

async function contenders(core: Core): Promise<Contender[]> {
  const ours = core.schemes.flatMap((scheme) =>
    core.variants.map((variant) => ({
      scheme: scheme.name,
      implementation: variant,
      exchange(): [Uint8Array, Uint8Array] {
        const msgA = core.keygen(scheme, coins(scheme.bytes.coinsA), { variant })
        const { msgB, key } = core.encaps(scheme, msgA, coins(scheme.bytes.coinsB), { variant })
        return [core.decaps(scheme, msgB, { variant }), key]
      },
    })),
  )
  const liboqs = await createMLKEM1024()
  return [
    ...ours,
    {
      scheme: 'ML-KEM-1024',
      implementation: LIBOQS,
      exchange() {
        const { publicKey, secretKey } = liboqs.generateKeyPair()
        const { ciphertext, sharedSecret } = liboqs.encapsulate(publicKey)
        return [liboqs.decapsulate(ciphertext, secretKey), sharedSecret]
      },
    },
    {
      scheme: 'ML-KEM-1024',
      implementation: NOBLE,
      exchange() {
        const { publicKey, secretKey } = ml_kem1024.keygen()
        const { cipherText, sharedSecret } = ml_kem1024.encapsulate(publicKey)
        return [ml_kem1024.decapsulate(cipherText, secretKey), sharedSecret]
      },
    },
  ]
}

/** Runs exchanges for at least this long, and returns the mean time of one in microseconds. */
function takeTurn(contender: Contender, durationMs: number): number {
  const start = performance.now()
  for (let count = 1; ; count++) {
    const [alice, bob] = contender.exchange()
    if (alice.some((byte, i) => byte !== bob[i])) {
      throw new Error(`The keys differ for ${contender.scheme} in ${contender.implementation}.`)
    }
    const elapsedMs = performance.now() - start
    if (elapsedMs >= durationMs) return (1000 * elapsedMs) / count
  }
}

/** Short turns in rotation expose all contenders to the same disturbances. */
export async function measure(coreWasm: BufferSource): Promise<Result[]> {
  const field = await contenders(await Core.create(await WebAssembly.compile(coreWasm)))
  for (const contender of field) takeTurn(contender, WARM_UP_MS)
  const rounds = Array.from({ length: ROUNDS }, () => field.map((one) => takeTurn(one, TURN_MS)))
  return field.map(({ scheme, implementation }, index) => ({
    scheme,
    implementation,
    microseconds: rounds.map((round) => round[index]),
  }))
}

interface Run {
  engine: string
  results: Result[]
}

async function inNode(): Promise<Run> {
  const { readFile } = await import('node:fs/promises')
  return { engine: `Node ${process.version}`, results: await measure(await readFile(CORE_WASM)) }
}

async function inChromium(): Promise<Run> {
  const { execSync } = await import('node:child_process')
  const { build } = await import('esbuild')
  const { chromium } = await import('playwright-core')
  const bundle = 'build/benchmarks/wasm-peers.js'
  await build({
    entryPoints: [import.meta.filename],
    outfile: bundle,
    bundle: true,
    format: 'esm',
    external: ['node:*', 'esbuild', 'playwright-core', LIBOQS],
  })
  const imports = { [LIBOQS]: `/node_modules/${LIBOQS}/src/index.js` }
  const home = {
    body: `<script type="importmap">${JSON.stringify({ imports })}</script>`,
    contentType: 'text/html',
    // An isolated page has a finer clock.
    headers: {
      'Cross-Origin-Opener-Policy': 'same-origin',
      'Cross-Origin-Embedder-Policy': 'require-corp',
    },
  }
  const executablePath = execSync('command -v chromium', { encoding: 'utf8' }).trim()
  const browser = await chromium.launch({ executablePath })
  try {
    const page = await browser.newPage()
    await page.route('**', (route) => {
      const path = new URL(route.request().url()).pathname.slice(1)
      return route.fulfill(path ? { path } : home)
    })
    await page.goto('https://benchmark.invalid/')
    const results = await page.evaluate<Result[]>(`import('/${bundle}').then(
      async ({ measure }) => measure(await (await fetch('/${CORE_WASM}')).arrayBuffer()))`)
    return { engine: `Chromium ${browser.version()}`, results }
  } finally {
    await browser.close()
  }
}

const quantile = (values: number[], fraction: number): number =>
  values.toSorted((a, b) => a - b)[Math.floor(fraction * values.length)]

function table(results: Result[]): string {
  const medianOf = (wanted: (result: Result) => boolean): number =>
    quantile(results.find(wanted)?.microseconds ?? [], 0.5)
  const liboqs = medianOf(({ implementation }) => implementation === LIBOQS)
  const rows = results.map(({ scheme, implementation, microseconds }) => {
    const [low, median, high] = [0.25, 0.5, 0.75].map((at) => quantile(microseconds, at))
    const portable = medianOf((one) => one.scheme === scheme && one.implementation === 'portable')
    return [
      scheme,
      implementation,
      median.toFixed(1),
      `${low.toFixed(1)} to ${high.toFixed(1)}`,
      portable ? `${(portable / median).toFixed(1)}×` : '',
      `${(liboqs / median).toFixed(2)}×`,
    ]
  })
  return [
    ['Scheme', 'Code', 'Median, µs', 'Quartiles, µs', 'Speed vs portable', 'Speed vs liboqs-js'],
    ['---', '---', '--:', '--:', '--:', '--:'],
    ...rows,
  ]
    .map((cells) => `| ${cells.join(' | ')} |`)
    .join('\n')
}

async function main(): Promise<void> {
  const { execFileSync } = await import('node:child_process')
  const { cpus, loadavg } = await import('node:os')
  const { parseArgs } = await import('node:util')
  const { values } = parseArgs({ options: { chromium: { type: 'boolean' } } })
  process.chdir(`${import.meta.dirname}/..`)
  execFileSync('make', ['--silent', CORE_WASM])
  const [compiler] = execFileSync('emcc', ['-dumpversion'], { encoding: 'utf8' }).split('\n')
  const { engine, results } = await (values.chromium ? inChromium() : inNode())
  const peers = ([LIBOQS, NOBLE] as const).map(
    (name) => `${name} ${project.packages[`node_modules/${name}`].version}`,
  )
  console.log(`${table(results)}

Measured in ${engine} on ${cpus()[0].model}, ${cpus().length} cores, load ${loadavg()[0].toFixed(1)}.
Emscripten ${compiler}, ${peers.join(', ')}.
One exchange is keygen, encaps and decaps, with fresh coins; ${ROUNDS} turns of ${TURN_MS} ms each.`)
}

if (typeof window === 'undefined') await main()
