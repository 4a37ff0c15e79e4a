import { spawn } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import { expect, onTestFinished, test, vi } from 'vitest'
import { pretendPlatform } from '../../e2e/support/platform.ts'
import { scratchFolder, writeProgram } from '../../e2e/support/scratch.ts'
import { endTree, isDshWeb } from './processes.ts'

test.each([
  'node /usr/local/bin/dsh web',
  'node /home/a b/.npm/_npx/1f/node_modules/.bin/dsh web --port 4000',
  '/opt/node/bin/node /opt/node_modules/@deepseek-ai/dsh/lib/bin.js web --no-open',
  'node /usr/bin/dsh --profile web',
  '/A B.app/MacOS/A B --expose-internals /dsh/node_modules/@deepseek-ai/dsh-desktop-host/lib/index.js /dsh /profile',
])('%s is a dsh web', (commandLine) => {
  expect(isDshWeb(commandLine)).toBe(true)
})

test.each([
  'node /usr/bin/dsh plugin --profile web add x',
  'dsh-control-room serve',
  'node /bin/mydsh web',
  'dsh website',
])('%s is not', (commandLine) => {
  expect(isDshWeb(commandLine)).toBe(false)
})

test.for([
  { what: 'a group', script: 'sleep 60 & echo started; wait', detached: true },
  { what: 'a lone child', script: 'echo started; exec sleep 60', detached: false },
])('all of $what is ended', async ({ script, detached }) => {
  const child = spawn(script, { shell: true, detached })
  await once(child.stdout, 'data')
  endTree(child)
  // `close` comes only when no process holds the output any more.
  expect(await once(child, 'close')).toEqual([null, 'SIGTERM'])
})

test('on Windows taskkill is asked for the whole tree, and if it fails the child is still ended', async () => {
  const folder = scratchFolder()
  writeProgram(`${folder}/System32/taskkill.exe`, `echo "$@" > '${folder}/asked'; exit 1`)
  vi.stubEnv('SystemRoot', folder)
  onTestFinished(() => void vi.unstubAllEnvs())
  const child = spawn('sleep', ['60'])
  pretendPlatform('win32')
  endTree(child)
  await once(child, 'exit')
  expect(fs.readFileSync(`${folder}/asked`, 'utf8')).toBe(`/pid ${child.pid} /t /f\n`)
})
