// The code index and the overview, on a generated repository.
import { execFileSync } from 'node:child_process'
import { setTimeout as sleep } from 'node:timers/promises'
import type { World } from '../e2e/support/world.ts'
import { App } from './support/app.ts'
import { type Figure, median, repeat } from './support/figures.ts'
import { seeded } from './support/plans.ts'

const FILES = 50_000
const FUNCTIONS_A_FILE = 12
const QUERIES = ['word17', 'word3 word40', 'load_word12', '账单', 'return', 'wor', 'word1', 'loadWord', 'absent']
const PROBE_PAUSE_MS = 20

const random = seeded(1)
const word = (): string => `ord${random(1 + random(20_000))}`
const declaration = (): string =>
  `// 导出的账单 w${word()} w${word()}\nexport function loadW${word()}(w${word()}) {\n  return getW${word()}(w${word()}, w${word()})\n}\n`

/** Straight into git's objects, which is all that the index reads. */
function commitFiles(world: World, count: number): void {
  const files = Array.from({ length: count }, (_, index) => {
    const text = Array.from({ length: FUNCTIONS_A_FILE }, declaration).join('\n')
    return `M 644 inline src/part${index % 50}/unit${index % 1000}/file${index}.ts\ndata ${Buffer.byteLength(text)}\n${text}`
  })
  const header = 'commit refs/heads/main\ncommitter A <a@b.c> 0 +0000\ndata 0\nfrom refs/heads/main^0'
  execFileSync('git', ['fast-import', '--quiet'], { cwd: world.workspace, input: [header, ...files].join('\n') })
}

export async function* codeIndex(world: World): AsyncIterable<Figure> {
  commitFiles(world, FILES)
  await using app = await App.start(world)
  const { workspace } = world
  const timeOf: (...call: Parameters<App['call']>) => Promise<number> = async (method, input) => {
    const start = performance.now()
    await app.call(method, input)
    return performance.now() - start
  }
  const search = (query = 'absent'): Promise<number> => timeOf('searchCode', { workspace, query })
  const figure = (name: string, value: number, goal?: number): Figure => ({
    name: `50,000 files: ${name}`,
    value,
    unit: 'ms',
    goal,
  })

  yield figure('overview', median(await repeat(3, () => timeOf('getOverview', { workspace }))))
  const indexing = search()
  const meanwhile: number[] = []
  while (!(await Promise.race([indexing, sleep(PROBE_PAUSE_MS)]))) meanwhile.push(await timeOf('getNews', {}))
  meanwhile.sort((a, b) => a - b)
  yield figure('first indexing', await indexing)
  yield figure('another call meanwhile, p95', meanwhile[Math.floor(0.95 * meanwhile.length)] ?? Number.NaN, 50)
  yield figure('another call meanwhile, slowest', Math.max(...meanwhile))
  const searches = await repeat(QUERIES.length, (round) => search(QUERIES[round]))
  yield figure('search', median(searches), 100)
  const slowest = Math.max(...searches)
  yield figure(`slowest search (${QUERIES[searches.indexOf(slowest)]})`, slowest, 100)
  commitFiles(world, 10)
  yield figure('search after a commit of 10 files', await search(), 100)
}
