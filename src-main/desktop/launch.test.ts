// A shell script stands in for Electron's program.
import { spawnSync } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import http from 'node:http'
import type { AddressInfo } from 'node:net'
import path from 'node:path'
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest'
import { message } from '#shared/i18n/message.ts'
import { scratchFolder, writeProgram } from '../../e2e/support/scratch.ts'
import { VERDICT_MARK, WINDOW_OPENED } from './launch-protocol.ts'
import { openWindow } from './launch.ts'

let folder: string
const electronDoes = (script: string) => writeProgram(path.join(folder, 'electron'), `cd '${folder}'\n${script}`)
const linesOf = (file: string) => fs.readFileSync(path.join(folder, file), 'utf8').trimEnd().split('\n')

beforeEach(() => {
  folder = scratchFolder()
  vi.stubEnv('ELECTRON_OVERRIDE_DIST_PATH', folder)
  vi.stubEnv('DISPLAY', ':0')
})
afterEach(() => void vi.unstubAllEnvs())

test('with no display, nothing is started', async () => {
  electronDoes('touch started')
  vi.stubEnv('DISPLAY', '')
  vi.stubEnv('WAYLAND_DISPLAY', '')
  expect(await openWindow()).toEqual({ opened: false, reason: message('host.noDisplay') })
  expect(fs.readdirSync(folder)).toEqual(['electron'])
})

test('Electron gets the app, the route and a real Node, and nothing that would change what it is', async () => {
  electronDoes(`printf '%s\\n' "$@" > args; env > env; echo '${WINDOW_OPENED}'`)
  vi.stubEnv('ELECTRON_RUN_AS_NODE', '1')
  vi.stubEnv('ELECTRON_DISABLE_SANDBOX', '1')
  vi.stubEnv('DSH_HOME', folder)
  expect(await openWindow('#/demo')).toEqual({ opened: true, exitCode: 0 })
  expect(linesOf('args')).toEqual([process.cwd(), '--route=/demo'])
  expect(linesOf('env')).toEqual(
    expect.arrayContaining([`DSH_CONTROL_ROOM_NODE=${process.execPath}`, `DSH_HOME=${folder}`]),
  )
  expect(linesOf('env').filter((line) => /^ELECTRON_(RUN|DISABLE)/.test(line))).toEqual([])
})

test('a failure after the window opened is the app’s own exit code', async () => {
  electronDoes(`echo '${WINDOW_OPENED}'; exit 7`)
  expect(await openWindow()).toEqual({ opened: true, exitCode: 7 })
})

test('handing over to a window that is open already counts as opened', async () => {
  electronDoes('exit 0')
  expect(await openWindow()).toEqual({ opened: true, exitCode: 0 })
})

test.for([
  {
    what: 'its sandbox helper',
    script: `echo '[9:0101/000000.0:FATAL:host.cc(1)] The SUID sandbox helper is not set up' >&2; echo trace >&2; exit 133`,
    reason: message('host.noSandbox', { detail: 'The SUID sandbox helper is not set up' }),
  },
  {
    what: 'a missing library',
    script: `echo 'libnss3.so: cannot open shared object file' >&2; exit 127`,
    reason: message('host.electronFailed', { detail: 'libnss3.so: cannot open shared object file' }),
  },
  { what: 'a signal', script: 'kill -KILL $$', reason: message('host.electronExited', { exitCode: 137 }) },
])('a launch that dies of $what says so', async ({ script, reason }) => {
  electronDoes(script)
  expect(await openWindow()).toEqual({ opened: false, reason })
})

test('a program that cannot be run says so', async () => {
  fs.chmodSync(electronDoes(''), 0o644)
  expect(await openWindow()).toEqual({
    opened: false,
    reason: message('host.electronFailed', { detail: expect.stringContaining('EACCES') }),
  })
})

test('stopping the command stops Electron, and is no failed launch', async () => {
  electronDoes('touch started; exec sleep 60')
  const launch = openWindow()
  await expect.poll(() => fs.readdirSync(folder)).toContain('started')
  process.listeners('SIGHUP').at(-1)!('SIGHUP')
  expect(await launch).toEqual({ opened: true, exitCode: 129 })
})

const verdict = (passed: boolean, failure?: string) =>
  `echo '${VERDICT_MARK}${JSON.stringify({ passed, electron: '45.0.0', steps: [{ step: 'engine', failure }] })}'`

test.for([
  { what: 'passes', script: verdict(true), status: 0, says: '✓ The engine opens its database\nThe self-test passed' },
  { what: 'fails a step', script: `${verdict(false, 'no disk')}; exit 1`, status: 1, says: 'database: no disk' },
  { what: 'ends well but gives no verdict', script: 'exit 0', status: 1, says: 'exit code 0 and gave no cause' },
])('--self-test, when Electron $what', ({ script, status, says }) => {
  electronDoes(`echo "$2" > args; ${script}`)
  const env = { ...process.env, LC_ALL: 'C' }
  const ended = spawnSync(process.execPath, ['bin/dsh-control-room.js', '--self-test'], { env, encoding: 'utf8' })
  expect(ended).toMatchObject({ status, stdout: expect.stringContaining(says) })
  expect(linesOf('args')).toEqual(['--self-test'])
})

test('a missing Electron is asked for once, and a failed download gives its cause', async () => {
  const asked: unknown[] = []
  const mirror = http.createServer((request, response) => {
    asked.push(request.url)
    response.writeHead(404).end()
  })
  await once(mirror.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void mirror.close())
  // This outranks every other way to name a mirror.
  vi.stubEnv('npm_config_electron_mirror', `http://127.0.0.1:${(mirror.address() as AddressInfo).port}/`)
  vi.stubEnv('electron_config_cache', folder)

  const onProgress = vi.fn()
  expect(await openWindow(undefined, onProgress)).toEqual({
    opened: false,
    reason: message('host.noElectron', { detail: expect.stringContaining('404') }),
  })
  expect(onProgress).toHaveBeenCalledExactlyOnceWith(message('host.fetchingElectron'))
  expect(asked).toEqual([expect.stringMatching(/electron-v.*\.zip$/)])
})
