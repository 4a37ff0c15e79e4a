// What the npm scripts do. Each task gets what it needs first, so any of them works in a fresh clone.
import { ensureChromium } from './chromium.js'
import { StepFailed } from './programs.js'
import { install, setup } from './setup.js'
import { runScript, runTool } from './toolchain.js'

const TYPESCRIPT_PROJECTS = [
  'tsconfig.json',
  'src-preload/tsconfig.json',
  'src-renderer/tsconfig.json',
  'bench/tsconfig.json',
]

const tasks = {
  setup,

  async format(args) {
    await install()
    await runTool('oxfmt', args)
  },

  async lint(args = []) {
    await install()
    await runTool('oxlint', args)
  },

  async types() {
    await install()
    for (const project of TYPESCRIPT_PROJECTS) await runTool('typescript', ['--project', project])
  },

  async unit(args = []) {
    await setup()
    await runTool('vitest', ['run', '--project', 'unit', ...args])
  },

  async integration(args = []) {
    await setup()
    await runTool('vitest', ['run', '--project', 'integration', ...args])
  },

  async e2e(args = []) {
    await setup()
    await ensureChromium()
    await runTool('@playwright/test', ['test', ...args])
  },

  async soak(args) {
    await setup()
    await runScript('The soak', ['e2e/soak/main.ts', ...args])
  },

  async bench(args) {
    await setup()
    await runScript('The benchmark', ['bench/main.ts', ...args])
  },

  /** Quickest first, stopping at the first failure. */
  async test() {
    await setup()
    await tasks.format(['--check'])
    await tasks.lint()
    await tasks.types()
    await tasks.unit()
    await tasks.integration()
    await tasks.e2e()
  },
}

const [name, ...args] = process.argv.slice(2)
try {
  await tasks[name](args)
} catch (error) {
  if (!(error instanceof StepFailed)) throw error
  console.error(error.message)
  process.exitCode = error.exitCode
}
