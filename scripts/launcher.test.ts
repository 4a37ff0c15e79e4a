// The real launcher, in a copy of the package whose command line is a few lines that the test writes.
import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { scratchFolder, writeProgram } from '../e2e/support/scratch.ts'

const POSE_AS_NODE_20 = `--import=data:text/javascript,Object.defineProperty(process,'version',{value:'v20.0.0'})`
const REPORT = 'console.log(JSON.stringify({ pid: process.pid, args: process.argv.slice(2) })); process.exitCode = 3'

function copyPackage(cliSource?: string) {
  const root = scratchFolder()
  for (const part of ['bin', 'scripts', 'package.json']) fs.cpSync(part, path.join(root, part), { recursive: true })
  fs.mkdirSync(path.join(root, 'out/main'), { recursive: true })
  if (cliSource) fs.writeFileSync(path.join(root, 'out/main/cli.js'), cliSource)

  writeProgram(path.join(root, 'old/node'), 'echo v22.0.0')
  const bin = path.join(root, 'bin/dsh-control-room.js')
  const env = { PATH: `${root}/old:${root}/new`, HOME: root, XDG_CACHE_HOME: path.join(root, 'cache') }
  return {
    bin,
    env,
    putFitNodeAt: (file: string) => writeProgram(path.join(root, file), `exec '${process.execPath}' "$@"`),
    run: (...args: string[]) => spawnSync(process.execPath, args, { env, encoding: 'utf8' }),
  }
}

test('on a fit Node the command line runs in the same process', () => {
  const { bin, run } = copyPackage(REPORT)
  const { pid, status, stdout } = run(bin, 'status', '--json')
  expect(JSON.parse(stdout)).toEqual({ pid, args: ['status', '--json'] })
  expect(status).toBe(3)
})

test.for(['new/node', 'cache/dsh-control-room/node-24/bin/node'])(
  'on an old Node it runs on %s, with the same arguments and exit code',
  (fitNode) => {
    const { bin, run, putFitNodeAt } = copyPackage(REPORT)
    putFitNodeAt(fitNode)
    const { pid, status, stdout } = run(POSE_AS_NODE_20, bin, 'run', 'my plan.yaml')
    expect(JSON.parse(stdout)).toEqual({
      pid: expect.toSatisfy((other) => other !== pid),
      args: ['run', 'my plan.yaml'],
    })
    expect(status).toBe(3)
  },
)

test.for(['SIGINT', 'SIGTERM'] as const)('%s reaches the command line through an old Node', async (signal) => {
  const { bin, env, putFitNodeAt } = copyPackage(
    `process.on('${signal}', () => process.exit(42)); setTimeout(() => {}, 30_000); console.log('listening')`,
  )
  putFitNodeAt('new/node')
  const launcher = spawn(process.execPath, [POSE_AS_NODE_20, bin], { env })
  await once(launcher.stdout, 'data')
  launcher.kill(signal)
  expect(await once(launcher, 'exit')).toEqual([42, null])
})

test('with no fit Node it says how to get one', () => {
  const { bin, run } = copyPackage(REPORT)
  expect(run(POSE_AS_NODE_20, bin)).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringMatching(/needs Node 24 or later, and this is v20\.0\.0\.\n.*nodejs\.org.*\n.*npm run setup/),
  })
})

test('a Node too old to read the rest of the launcher is told the same', () => {
  const { bin, run } = copyPackage(REPORT)
  fs.writeFileSync(path.join(bin, '../../scripts/programs.js'), 'syntax of a later Node')
  expect(run(POSE_AS_NODE_20, bin)).toMatchObject({ status: 1, stderr: expect.stringMatching(/^DSH .* needs Node 24/) })
})

test('before the first build it says how to build', () => {
  const { bin, run } = copyPackage()
  expect(run(bin)).toMatchObject({ status: 1, stderr: expect.stringContaining('not built yet') })
})

const PROGRAM = JSON.stringify(import.meta.resolve('../src-main/cli/program.ts'))

test.for([
  ['throws', 'throw new Error()'],
  ['runs out of things to wait for', `import { perform } from ${PROGRAM}; void perform(() => new Promise(() => {}))`],
])('a command that %s has failed', ([, source]) => {
  const { bin, run } = copyPackage(source)
  expect(run(bin).status).toBeGreaterThan(0)
})
