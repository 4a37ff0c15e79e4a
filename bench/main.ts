// `npm run bench -- [word…]` measures the subjects whose names hold any of the words, or else all of them.
import os from 'node:os'
import installDsh from '../e2e/support/install-dsh.ts'
import { World } from '../e2e/support/world.ts'
import { changes } from './changes.ts'
import { codeIndex } from './code-index.ts'
import { commandLine } from './command-line.ts'
import { conversation } from './conversation.ts'
import { editor } from './editor.ts'
import { graph } from './graph.ts'
import { large } from './large.ts'
import { load } from './load.ts'
import { mirrors } from './mirrors.ts'
import { pace } from './pace.ts'
import { memory, scale } from './scale.ts'
import { sessions } from './sessions.ts'
import { start } from './start.ts'
import { type Figure, tableOf } from './support/figures.ts'
import { timeline } from './timeline.ts'
import { WORKBENCH } from './workbench.ts'

const SUBJECTS: Record<string, (world: World) => AsyncIterable<Figure>> = {
  pace,
  large,
  scale,
  memory,
  load,
  start,
  'command-line': commandLine,
  graph,
  editor,
  changes,
  timeline,
  sessions,
  conversation,
  mirrors,
  ...WORKBENCH,
  'code-index': codeIndex,
}

const words = process.argv.slice(2)
const chosen = Object.entries(SUBJECTS).filter(
  ([name]) => words.length === 0 || words.some((word) => name.includes(word)),
)
if (chosen.length === 0) {
  console.error(`No subject matches. They are: ${Object.keys(SUBJECTS).join(', ')}.`)
  process.exit(2)
}

await installDsh()
const loadAverage = os.loadavg()[0]?.toFixed(1)
const figures: Figure[] = []
for (const [name, measure] of chosen) {
  console.error(`Measuring ${name}`)
  await using world = await World.connected()
  // Its processes are in groups of their own, which Ctrl+C does not reach.
  const quit = (): void => void world.close().finally(() => process.exit(130))
  process.once('SIGINT', quit).once('SIGTERM', quit)
  try {
    for await (const figure of measure(world)) {
      figures.push(figure)
      console.error(`  ${figure.name}: ${figure.value.toFixed(2)} ${figure.unit}`)
    }
  } catch (error) {
    // The other subjects' figures are still worth having.
    console.error(error)
    process.exitCode = 1
  }
  process.off('SIGINT', quit).off('SIGTERM', quit)
}
console.log(tableOf(figures))
console.log(
  `\n${os.availableParallelism()} cores of ${os.cpus()[0]?.model}, load ${loadAverage} at the start, Node ${process.version}`,
)
