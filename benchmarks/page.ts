/** Times the dashboard in Chromium. Usage: npx tsx benchmarks/page.ts [VIEW…] */
import { readdirSync } from 'node:fs'
import { gzipSync } from 'node:zlib'
import type { Browser, Locator, Page, Request } from 'playwright-core'
import { launchChromium, settled, startServer } from '../frontend/tests/browser.ts'
import type { Interaction } from './page/interaction.ts'

const LOADS = 5
const CLICKS = 3
const DRAG_FRAMES = 60
const SCROLL_PIXELS = 200
const viewport = { width: 1366, height: 768 }

const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1]
const row = (...cells: string[]): void => console.log(`| ${cells.join(' | ')} |`)

/** Each load has a browser of its own, with empty caches. */
async function coldLoad(url: string): Promise<{ readyMs: number; scriptBytes: number }> {
  const browser = await launchChromium()
  const page = await browser.newPage({ viewport })
  const requests: Request[] = []
  page.context().on('request', (request) => requests.push(request))
  await page.goto(url, { waitUntil: 'commit' })
  const ready = await page.waitForFunction(
    () => document.querySelector('[data-key]') && performance.now(),
  )
  const readyMs = Number(await ready.jsonValue())
  await settled(page)
  const paintedAt = await page.evaluate(
    () =>
      performance.timeOrigin + performance.getEntriesByName('first-contentful-paint')[0].startTime,
  )
  const scripts = requests
    .filter((request) => request.url().endsWith('.js') && request.timing().startTime < paintedAt)
    .map((request) => request.url())
  await browser.close()
  let scriptBytes = 0
  for (const script of new Set(scripts)) {
    scriptBytes += gzipSync(await (await fetch(script)).arrayBuffer()).length
  }
  return { readyMs, scriptBytes }
}

/** From the press to the next paint, and until every plot and worker has caught up. */
async function timeClick(page: Page, target: Locator): Promise<[number, number]> {
  await target.scrollIntoViewIfNeeded()
  const timing = await page.evaluateHandle(() => ({
    result: new Promise<[number, number]>((resolve) => {
      const painted = (): Promise<unknown> =>
        new Promise((done) => requestAnimationFrame(() => setTimeout(done)))
      const time = async ({ timeStamp }: Event): Promise<void> => {
        await painted()
        const first = performance.now() - timeStamp
        while (document.querySelector('[aria-busy=true], [data-busy=true]')) await painted()
        resolve([first, performance.now() - timeStamp])
      }
      addEventListener('pointerup', time, { once: true, capture: true })
    }),
  }))
  await target.click()
  return timing.evaluate(({ result }) => result)
}

/** Milliseconds of script for each move, at one move a frame. */
async function timeMoves(page: Page, move: (frame: number) => Promise<void>): Promise<number> {
  const devtools = await page.context().newCDPSession(page)
  await devtools.send('Performance.enable')
  const scriptMs = async (): Promise<number> => {
    const { metrics } = await devtools.send('Performance.getMetrics')
    return 1000 * Number(metrics.find(({ name }) => name === 'ScriptDuration')?.value)
  }
  const before = await scriptMs()
  for (let frame = 1; frame <= DRAG_FRAMES; frame++) {
    await move(frame)
    await page.evaluate(() => new Promise(requestAnimationFrame))
  }
  return ((await scriptMs()) - before) / DRAG_FRAMES
}

async function timeDrag(page: Page, target: Locator): Promise<number> {
  await target.hover()
  const { x = 0, y = 0, width = 0, height = 0 } = (await target.boundingBox()) ?? {}
  await page.mouse.down()
  const spent = await timeMoves(page, (frame) => {
    const swing = 80 * Math.sin((2 * Math.PI * frame) / DRAG_FRAMES)
    return page.mouse.move(x + width / 2 + swing, y + height / 2 + swing / 4)
  })
  await page.mouse.up()
  return spent
}

async function timeScroll(page: Page, target: Locator): Promise<number> {
  await target.hover()
  return timeMoves(page, () => page.mouse.wheel(0, SCROLL_PIXELS))
}

async function time(browser: Browser, url: string, interaction: Interaction): Promise<string> {
  const page = await browser.newPage({ viewport })
  await page.addInitScript('window.__name = (f) => f') // tsx wraps named functions in this
  await page.goto(server.ownerUrl) // for the compiler's token
  const start = async (): Promise<void> => {
    await page.goto('about:blank')
    await page.goto(url + interaction.hash)
    await settled(page)
    await interaction.first?.(page).click()
    await settled(page)
    await page.waitForLoadState('networkidle')
  }
  try {
    if (!('click' in interaction)) {
      await start()
      const spent = await ('drag' in interaction
        ? timeDrag(page, interaction.drag(page))
        : timeScroll(page, interaction.scroll(page)))
      return `${spent.toFixed(1)} ms of script a frame`
    }
    const clicks: [number, number][] = []
    while (clicks.length < CLICKS) {
      await start()
      clicks.push(await timeClick(page, interaction.click(page)))
    }
    const [first, last] = [0, 1].map((at) => median(clicks.map((click) => click[at])).toFixed(0))
    return `${first} ms to answer, ${last} ms to finish`
  } finally {
    await page.close()
  }
}

const server = await startServer()
const browser = await launchChromium()
const wanted = process.argv.slice(2)
const views = readdirSync(new URL('page', import.meta.url))
  .map((file) => file.replace(/\.ts$/, ''))
  .filter((view) => view !== 'interaction' && (wanted.length === 0 || wanted.includes(view)))
try {
  console.log(`Chromium ${browser.version()}, headless.\n`)
  row('View', 'Action', 'Cost')
  row('---', '---', '---')
  if (wanted.length === 0 || wanted.includes('exchange')) {
    const loads = []
    while (loads.length < LOADS) loads.push(await coldLoad(server.url))
    const readyMs = median(loads.map((load) => load.readyMs))
    const kilobytes = median(loads.map((load) => load.scriptBytes)) / 1000
    row('exchange', 'Cold load', `${readyMs.toFixed(0)} ms to a finished exchange`)
    row(
      'exchange',
      'Script before first paint',
      `${kilobytes.toFixed(0)} kB gzipped, worker included`,
    )
  }
  for (const view of views) {
    const { interactions }: { interactions: Interaction[] } = await import(`./page/${view}.ts`)
    for (const each of interactions) row(view, each.name, await time(browser, server.url, each))
  }
} finally {
  await browser.close()
  server.stop()
}
